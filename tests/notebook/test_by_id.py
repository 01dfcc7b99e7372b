"""What a notebook asks of a model: tables by id, links in memory, and scikit-learn's tools."""

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from sdne_core import DHNE, SDNE, InputError, load_dataset, read_vectors
from sdne_core.models.training import train
from sdne_core.settings.methods import METHODS

GRAPH_METHODS = [name for name, method in METHODS.items() if method.graph_kind == "graph"]
QUICK = {"deepwalk": {"walks": 1}, "line": {"samples": 30}}
TRIPLES = [(f"u{u}", f"m{m}", f"t{m % 3}") for u in range(5) for m in range(4)]


@pytest.fixture(scope="module")
def graph():
    return load_dataset("lesmis")


@pytest.fixture(scope="module", params=[*GRAPH_METHODS, "vectors"])
def model(request, graph):
    if request.param == "vectors":
        numbers = np.random.default_rng(0).normal(size=(graph.n_nodes, 6))
        return read_vectors(pd.DataFrame(numbers, graph.node_ids).iloc[::-1], graph)
    return train(graph, METHODS[request.param].settings_type(**QUICK.get(request.param, {})))


def test_the_frame_is_indexed_by_id(model, graph):
    frame = model.to_frame()
    assert frame.index.name == "id" and list(frame.index) == graph.node_ids
    np.testing.assert_array_equal(frame.to_numpy(), model.embedding_)


def test_the_most_similar_are_those_of_highest_cosine(model, graph):
    frame, row = model.to_frame(), graph.node_ids.index("Javert")
    cosines = pd.Series(cosine_similarity(frame - frame.mean())[row], frame.index).drop("Javert")
    table = model.most_similar("Javert", 7)
    assert list(table) == ["id", "name", "similarity", "linked"]
    np.testing.assert_allclose(table["similarity"], cosines.nlargest(7), atol=1e-4)
    np.testing.assert_allclose(table["similarity"], cosines[table["id"]], atol=1e-4)
    neighbours = {graph.node_ids[other] for other in graph.adjacency[row].indices}
    assert list(table["linked"]) == [node in neighbours for node in table["id"]]


def test_suggested_links_are_the_best_that_are_missing(model, graph):
    scores = model.link_scores(np.arange(graph.n_nodes)).astype(float)
    scores[graph.adjacency.toarray() + np.eye(graph.n_nodes) > 0] = -np.inf
    table = model.suggest_links(9)
    assert list(table) == ["source", "target", "score"]
    best = np.sort(scores[np.triu_indices_from(scores, 1)])[::-1][:9]
    np.testing.assert_allclose(table["score"], best, atol=1e-4)
    row = graph.node_ids.index("Cosette")
    own = model.suggest_links(3, node="Cosette")
    rows = [graph.node_ids.index(node) for node in own["target"]]
    np.testing.assert_allclose(scores[row, rows], np.sort(scores[row])[::-1][:3], atol=1e-4)


def test_nodes_are_found_by_id_number_or_name_and_a_slip_gets_a_hint():
    model = SDNE(epochs=1).fit(load_dataset("karate"))
    pd.testing.assert_frame_equal(model.most_similar(3), model.most_similar("3"))
    airports = train(load_dataset("airports"), METHODS["cleora"].settings_type(rounds=2))
    name = airports.graph_.names[airports.graph_.node_ids.index("KEF")]
    pd.testing.assert_frame_equal(airports.most_similar(name), airports.most_similar("KEF"))
    with pytest.raises(InputError, match=r"no node 'KEFF'.*'KEF'"):
        airports.most_similar("KEFF")
    with pytest.raises(InputError, match="whole number"):
        model.most_similar(3, 0)
    for ask in (SDNE.to_frame, SDNE.suggest_links, SDNE.plot):
        with pytest.raises(NotFittedError):
            ask(SDNE())


def test_a_hypergraph_is_asked_by_type_and_id():
    model = DHNE(epochs=2).fit(pd.DataFrame(TRIPLES, columns=["user", "movie", "tag"]))
    assert "movie:m2" in model.to_frame().index
    pd.testing.assert_frame_equal(model.most_similar("m2"), model.most_similar("movie:m2"))
    with pytest.raises(InputError, match="complete"):
        model.suggest_links()


def test_fit_takes_a_table_of_links_and_an_edge_index():
    karate = load_dataset("karate").adjacency.sign()
    expected, ends = SDNE().fit(karate).embedding_, np.array(karate.nonzero())
    for index in (ends, torch.as_tensor(ends[:, ::-1].copy())):
        np.testing.assert_array_equal(SDNE().fit(index).embedding_, expected)
    np.testing.assert_array_equal(SDNE().fit(pd.DataFrame(karate.toarray())).embedding_, expected)
    assert SDNE().fit(np.array([[0, 5, 5], [5, 2, 0]])).graph_.node_ids == list("012345")
    links = pd.DataFrame({"source": ["a", "b", "c"], "target": ["b", "c", "d"], "weight": 2})
    assert list(SDNE().fit(links).to_frame().index) == list("abcd")
    with pytest.raises(InputError, match="node numbers"):
        SDNE().fit(np.array([[0, 1, -1], [1, 2, 0]]))


def test_pandas_output_is_indexed_by_node_and_survives_cloning():
    links = pd.DataFrame({"source": list("aabbc"), "target": list("bccdd")})
    model = clone(SDNE().set_output(transform="pandas"))
    pd.testing.assert_frame_equal(model.fit_transform(links), model.to_frame())
    new = model.transform(pd.DataFrame([[1, 1, 0, 0]], index=["e"]))
    assert list(new.index) == ["e"] and list(new) == list(model.to_frame())
    assert isinstance(model.set_output(transform="default").fit_transform(links), np.ndarray)


def test_cross_validation_embeds_the_held_out_nodes_from_their_links():
    graph = load_dataset("planted", size=240)
    pipeline = make_pipeline(SDNE(), LogisticRegression(max_iter=500))
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    scores = cross_val_score(
        pipeline, graph.adjacency, graph.labels.primary, cv=folds, error_score="raise"
    )
    assert scores.min() > 0.7
