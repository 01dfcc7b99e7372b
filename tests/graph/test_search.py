import pytest

from sdne_core import load_dataset
from sdne_core.graph.search import find_nodes

AIRPORTS, LESMIS = load_dataset("airports"), load_dataset("lesmis")


def found(graph, text):
    return [graph.node_ids[row] for row in find_nodes(graph, text).rows]


def test_every_column_is_searched():
    assert found(AIRPORTS, "Reykjavík")[:2] == ["RKV", "KEF"]
    assert list(find_nodes(AIRPORTS, "reykjavik").columns[:2]) == ["city", "time zone"]
    assert found(AIRPORTS, "heathrow") == ["LHR"]
    assert "JFK" in found(AIRPORTS, "america/new york")


@pytest.mark.parametrize("text", ["Thénardier", " THENARDIER ", "Thénardier"])
def test_case_and_accents_are_ignored(text):
    assert found(LESMIS, text) == ["Thenardier", "MmeThenardier"]


def test_ids_come_first_and_text_is_no_pattern():
    assert found(AIRPORTS, "man")[0] == "MAN" and found(AIRPORTS, "Tromsø")[0] == "TOS"
    assert found(LESMIS, ".*") == found(LESMIS, " ") == found(load_dataset("digits"), "png") == []
