"""Questions to a fitted model, asked and answered by node id."""

from difflib import get_close_matches

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.evaluation.missing_links import missing_links
from sdne_core.graph import Graph, Hypergraph, cell_text
from sdne_core.models.base import Embedder
from sdne_core.pipeline.inspection import nearest_nodes

_MOST_SEARCHED_FOR_A_HINT = 50_000


def find_row(graph: Graph | Hypergraph, node: object) -> int:
    """The row of an id, or else of a display name that only one node has."""
    text = cell_text(node)
    for known in (graph.unique_ids, graph.node_ids, graph.names):
        rows = [row for row, each in enumerate(known) if each == text]
        if len(rows) == 1:
            return rows[0]
        if rows:
            ids = ", ".join(repr(graph.unique_ids[row]) for row in rows[:5])
            raise InputError(f"{len(rows):,} nodes are called {text!r:.60}. Give an id: {ids}.")
    searched = dict.fromkeys([*graph.unique_ids, *graph.names][:_MOST_SEARCHED_FOR_A_HINT])
    close = get_close_matches(text, searched)
    hint = "Did you mean {}?" if close else "Ids look like {}."
    examples = " or ".join(map(repr, close or graph.unique_ids[:2]))
    raise InputError(f"There is no node {text!r:.60}. {hint.format(examples)}")


def most_similar(model: Embedder, node: object, count: int) -> pd.DataFrame:
    graph, embedding = model.graph_, model.embedding_
    row = find_row(graph, node)
    found = nearest_nodes(embedding, graph.adjacency[row], embedding[row], row, _checked(count))
    ids = graph.unique_ids
    return pd.DataFrame(
        {
            "id": [ids[row] for row in found["row"]],
            "name": [graph.names[row] for row in found["row"]],
            "similarity": found["cosine"],
            "linked": found["linked"],
        }
    )


def suggest_links(model: Embedder, count: int, node: object) -> pd.DataFrame:
    graph = model.graph_
    if not isinstance(graph, Graph):
        raise InputError("A hypergraph has hyperedges, not links. Use complete to predict them.")
    row = None if node is None else find_row(graph, node)
    table = missing_links(
        model.link_scores, graph, _checked(count), node=row, directed=model.is_directed
    )
    table = table[["source", "target", "score"]]
    if row is None:
        return table
    own = graph.node_ids[row]
    return table.assign(
        source=own, target=table["source"].where(table["source"] != own, table["target"])
    )


def _checked(count: int) -> int:
    if not isinstance(count, int | np.integer) or count < 1:
        raise InputError(f"The count must be a whole number from 1 up, not {count!r:.60}.")
    return int(count)
