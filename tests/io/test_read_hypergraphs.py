import json
import pickle

import numpy as np
import pytest

from sdne_core.errors import InputError
from sdne_core.io import AmbiguousInput, NotUniform, join_nodes, read_hypergraph
from tests.io.reading import expected, links, read, upload, written

TAGS = "userId,movieId,tag,timestamp\n1,1,fun,99\n1,2,sad,98\n2,1,fun,97\n"


def rows(hyper, hyperedges=None):
    hyperedges = hyper.hyperedges if hyperedges is None else hyperedges
    assert ((hyper.offsets[:-1] <= hyperedges) & (hyperedges < hyper.offsets[1:])).all()
    return [" ".join(hyper.node_ids[node] for node in row) for row in hyperedges]


def hif(groups, **types):
    incidences = [{"edge": at, "node": node} for at, group in enumerate(groups) for node in group]
    nodes = [{"node": node, "attrs": {"type": kind}} for kind in types for node in types[kind]]
    return json.dumps({"incidences": incidences, "nodes": nodes})


def test_each_column_is_a_type():
    hyper = read_hypergraph(upload(TAGS))
    assert hyper.types == ("userId", "movieId", "tag")
    assert rows(hyper) == ["1 1 fun", "1 2 sad", "2 1 fun"]
    assert hyper.n_nodes == 6
    assert "Did not use 1 column: 'timestamp'." in hyper.notes


def test_columns_can_be_picked():
    hyper = read_hypergraph(upload(TAGS), columns="tag,1")
    assert hyper.types == ("tag", "userId")
    assert rows(hyper) == ["fun 1", "sad 1", "fun 2"]


@pytest.mark.parametrize("start", ["", "3\n"])
def test_knowledge_graph_triples(start):
    hyper = read_hypergraph(upload(start + "a\tlikes\tb\nb\tknows\tc\nc\tlikes\ta\n"))
    assert hyper.types == ("head", "relation", "tail")
    assert rows(hyper) == ["a likes b", "b knows c", "c likes a"]


def test_typed_hif_in_any_order():
    text = hif(["axp", "qya", "xbq"], user="ab", item="xy", tag="pq", unused="z")
    hyper = read_hypergraph(upload(text))
    assert hyper.types == ("user", "item", "tag")
    assert rows(hyper) == ["a x p", "a y q", "b x q"]


def test_the_authors_npz_is_read_without_unpickling(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").mkdir, ()

    data = written(
        np.savez,
        train_data=np.array([[0.0, 1, 0], [1, 0, 0]]),
        test_data=np.array([[1, 1, 0]]),
        nums_type=[3, 2, 1],
        labels=np.array([Trap()], object),
    )
    hyper = read_hypergraph(upload(data))
    assert hyper.offsets.tolist() == [0, 3, 5, 6]
    assert rows(hyper) == ["0 1 0", "1 0 0"]
    assert rows(hyper, hyper.held_out) == ["1 1 0"]
    assert read(data).n_edges == 6
    assert "'labels' unread" in " ".join(hyper.notes)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("text", "expansion"),
    [
        (hif(["abc", "ab"]), "a-b:2 a-c b-c"),
        (hif(["abc", "abd"]), "a-b:2 a-c b-c a-d b-d"),
        (hif(["ab", "ac"], user="ab", item="c"), "a-b a-c"),
        ("a b c\nc d\n", "a-b a-c b-c c-d"),
        ("a b c\nb c a\n", "a-b:2 a-c:2 b-c:2"),
        ("user,movie,tag\na,x,p\nb,,p\n", "a-x a-p p-x b-p"),
    ],
)
def test_mixed_or_untyped_hyperedges_are_offered_as_a_clique_expansion(text, expansion):
    with pytest.raises(NotUniform, match="SDNE on the clique expansion") as caught:
        read_hypergraph(upload(text))
    offer = pickle.loads(pickle.dumps(caught.value))
    assert str(offer) == str(caught.value)
    assert links(read(text, **offer.settings)) == expected(expansion)


def test_the_clique_expansion_keeps_user_1_and_movie_1_apart():
    assert read(TAGS, format="hyperedges").n_nodes == 6


def test_a_node_table_describes_the_type_that_it_names():
    hyper = read_hypergraph(upload(TAGS), upload("movieId,title,genre\n1,Up,a\n2,Alien,b\n"))
    assert hyper.names == ["1", "2", "Up", "Alien", "fun", "sad"]
    hyper = join_nodes(hyper, upload("type,id,age\nuserId,2,30\nmovieId,1,5\n"))
    assert hyper.nodes["age"].fillna(0).tolist() == [0, 30, 5, 0, 0, 0]


def test_a_node_table_whose_type_is_open_asks():
    table = upload("id,class\n1,a\n2,b\n")
    with pytest.raises(AmbiguousInput, match="node_type=movieId"):
        read_hypergraph(upload(TAGS), table)
    hyper = read_hypergraph(upload(TAGS), table, node_type="movieId")
    assert hyper.labels.counts.tolist() == [0, 0, 1, 1, 0, 0]


def test_largest_component():
    hyper = read_hypergraph(upload(TAGS.replace("\n", "\n7,7,odd,1\n", 1)), largest_component=True)
    assert rows(hyper) == ["1 1 fun", "1 2 sad", "2 1 fun"]
    assert hyper.n_nodes == 6


def test_a_graph_format_is_refused():
    with pytest.raises(InputError, match="GML and holds no hyperedges"):
        read_hypergraph(upload("graph [ node [ id 1 ] ]"))
