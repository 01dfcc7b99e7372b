import pandas as pd
import pytest

from sdne_core.errors import InputError
from sdne_core.io import AmbiguousInput, join_nodes
from tests.io.reading import column, read, upload, workbook, written

EDGES = "source,target\n1,2\n2,3\n3,4\n4,5\n"
CLEAN = "id,name,team,height\n5,Éa,red,1.5\n3,Cy,blue,1.75\n1,Al,red,2\n2,Bo,blue,\n4,Di,red,1\n"
FRAME = pd.read_csv(pd.io.common.StringIO(CLEAN))
SPELLINGS = {
    "clean": CLEAN,
    "German Excel": ("sep=;\r\n" + CLEAN.replace(",", ";").replace(".", ",")).encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "titles and totals": f"Our people\n\n{CLEAN},,,\nTotal,,,6.25\n",
    "pandas index": FRAME.to_csv(),
    "ids as floats": FRAME.astype({"id": float}).to_csv(index=False),
    "id last": FRAME[["name", "team", "height", "id"]].to_csv(index=False),
    "id under another name": CLEAN.replace("id", "Matrikel"),
    "workbook": workbook(
        edges=[["a", "b"]], nodes=[list(FRAME), *FRAME.astype(object).fillna("").values.tolist()]
    ),
    "Parquet": written(FRAME.to_parquet),
    "DataFrame": FRAME,
    "shuffled DataFrame": FRAME.sort_values("name"),
    "DataFrame indexed by id": FRAME.set_index("id"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_one_node_table_however_it_is_saved(spelling):
    graph = read(EDGES, SPELLINGS[spelling])
    assert list(graph.nodes) == ["name", "team", "height"]
    assert graph.names == ["Al", "Bo", "Cy", "Di", "Éa"]
    assert graph.class_column == "team"
    assert graph.nodes["team"].tolist() == ["red", "blue", "blue", "red", "red"]
    assert graph.nodes["height"].fillna(0).tolist() == [2, 0, 1.75, 1, 1.5]
    assert "5 matched, 0 missing from it, 0 extra" in " ".join(graph.notes)


def test_missing_and_extra_ids_are_reported_and_extra_ones_left_out():
    graph = read(EDGES, "id,class\n1,a\n2,b\n3,a\n9,c\n")
    assert graph.node_ids == list("12345")
    assert graph.labels.counts.tolist() == [1, 1, 1, 0, 0]
    report = "3 matched, 2 missing from it ('4', '5'), 1 extra and left out ('9')"
    assert report in " ".join(graph.notes)


@pytest.mark.parametrize(
    "table",
    [
        "5 2\n1 : 7\n2 : 7 20\n3 : 20\n4 : 7\n5 : 7\n",
        "1 7\n2 7 20\n3 20\n4 7\n5 7\n",
        "1,7\n2,7\n2,20\n3,20\n4,7\n5,7\n",
        "id,labels\n1,7\n2,7;20\n3,20\n4,7\n5,7\n",
        "id,labels\n1,7\n2,7|20\n3,20\n4,7\n5,7\n",
        'id,labels\n1,7\n2,"7, 20"\n3,20\n4,7\n5,7\n',
        'id,labels\n1,[7]\n2,"[7, 20]"\n3,[20]\n4,[7]\n5,[7]\n',
        pd.DataFrame({"id": [1, 2, 3, 4, 5], "labels": [[7], [7, 20], [20], [7], [7]]}),
        written(
            pd.DataFrame({"id": range(1, 6), "tags": [[7], [7, 20], [20], [7], [7]]}).to_parquet
        ),
    ],
    ids=lambda _: "",
)
def test_several_labels_per_node(table):
    graph = read(EDGES, table)
    cells = graph.nodes[graph.class_column].tolist()
    assert cells == [("7",), ("7", "20"), ("20",), ("7",), ("7",)]


@pytest.mark.parametrize("table", ["1 x\n2 y\n3 x\n4 y\n5 x\n", "5,0\n4,1\n3,0\n2,1\n1,0\n"])
def test_a_label_file_without_a_header_loses_no_row(table):
    assert read(EDGES, table).labels.primary.tolist() == [0, 1, 0, 1, 0]


def test_text_that_only_looks_like_numbers_gaps_or_lists_stays_text():
    table = 'id,zip,country,place\n1,007,NA,"Paris, France"\n2,120,FR,"Lyon, France"\n'
    assert read(EDGES, table).nodes.iloc[0].tolist() == ["007", "NA", "Paris, France"]


def test_the_class_of_a_feature_table_is_its_text_column():
    graph = read(EDGES, "1\t0\t1\tx\n2\t1\t1\ty\n3\t0\t0\tx\n4\t1\t0\ty\n5\t0\t1\tx\n")
    assert graph.labels.names == ["x", "y"]


def test_a_header_that_starts_with_a_hash_names_the_columns():
    table = "#protein_id\tpreferred_name\n" + "".join(f"{n}\tG{n}\n" for n in range(1, 6))
    assert read(EDGES, table).name_column == "preferred_name"


def test_ids_match_as_text():
    graph = read("007,7\n7,NA\n", "id,class\n7,seven\nNA,none\n007,agent\n")
    assert column(graph, "class") == {"007": "agent", "7": "seven", "NA": "none"}


def test_accents_match_however_they_are_stored():
    graph = read("Zo\u00eb,Al\n", "id,class\nZoe\u0308,a\nAl,b\n")
    assert column(graph, "class") == {"Zo\u00eb": "a", "Al": "b"}


def test_columns_can_be_chosen():
    graph = read(EDGES, CLEAN, class_column="height", name_column="none")
    assert (graph.class_column, graph.name_column) == ("height", None)
    swapped = read(EDGES, "id,other,x\n1,2,a\n2,1,b\n", id_column="other")
    assert column(swapped, "x")["1"] == "b"
    with pytest.raises(InputError, match="no node attribute 'colour'"):
        read(EDGES, CLEAN, class_column="colour")


def test_a_table_with_no_id_in_common_is_refused():
    with pytest.raises(InputError, match="No id of the node table is in the graph"):
        read(EDGES, "id,class\nx,a\ny,b\n")


def test_a_table_without_ids_is_not_joined_by_row():
    with pytest.raises(AmbiguousInput, match="id_column=who"):
        read("0,1\n1,2\n2,3\n", ",who,class\n0,3,a\n1,1,b\n2,0,a\n3,2,b\n")
    with pytest.raises(InputError, match="No id"):
        read(EDGES, "name,class,age\nv,a,1\nw,b,40\nx,a,50\ny,b,2\nz,a,60\n")


def test_a_second_table_adds_columns_and_may_go_by_display_name():
    graph = join_nodes(read(EDGES, CLEAN), upload("name,born\nBo,1990\nAl,1980\n"))
    assert graph.nodes["born"].tolist()[:2] == [1980, 1990]
    assert (graph.class_column, graph.name_column) == ("team", "name")
