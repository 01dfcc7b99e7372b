"""Datasets that ship with this package or with its dependencies."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.datasets.download import DATA
from sdne_core.graph import Graph, Hypergraph, as_graph

DIGIT_NEIGHBOURS = 10


def airports() -> Graph:
    nodes = _table("airports").set_index("iata")
    return replace(
        _linked(nodes.index, _table("airport-routes")),
        nodes=nodes.reset_index(drop=True),
        class_column="continent",
        name_column="city",
    )


def karate() -> Graph:
    import networkx as nx

    graph = as_graph(nx.karate_club_graph())
    return replace(graph, adjacency=graph.adjacency.sign(), class_column="club")


def lesmis() -> Graph:
    import networkx as nx

    return as_graph(nx.les_miserables_graph())


def davis() -> Graph:
    import networkx as nx

    graph = as_graph(nx.davis_southern_women_graph())
    kinds = graph.nodes["bipartite"].map({0: "woman", 1: "event"})
    return replace(graph, nodes=pd.DataFrame({"kind": kinds}), class_column="kind")


def digits() -> Graph:
    from sklearn.datasets import load_digits

    pixels, digit = load_digits(return_X_y=True)
    n = len(pixels)
    # Whole-number distances with ties broken by row give the same graph on every machine.
    order = pixels @ (-2 * n * pixels.T)
    order += n * (pixels**2).sum(axis=1) + np.arange(n)
    np.fill_diagonal(order, np.inf)
    nearest = np.argpartition(order, DIGIT_NEIGHBOURS, axis=1)[:, :DIGIT_NEIGHBOURS].ravel()
    rows = np.repeat(np.arange(n), DIGIT_NEIGHBOURS)
    links = sp.csr_matrix((np.ones(len(rows)), (rows, nearest)), shape=(n, n))
    nodes = pd.DataFrame({"digit": digit, "image": [_image(row) for row in pixels]})
    return replace(as_graph(links.maximum(links.T)), nodes=nodes, class_column="digit")


def _image(pixels: np.ndarray) -> str:
    from PIL import Image

    Image.fromarray((255 - 15.9 * pixels).astype(np.uint8).reshape(8, 8)).save(
        file := BytesIO(), "png"
    )
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()


def words() -> Graph:
    categories, links = _categories(), _table("word-links")
    names = pd.Index(np.unique(links))
    nodes = pd.DataFrame({"category": categories[names].to_numpy()})
    return replace(_linked(names, links), arcs=None, nodes=nodes, class_column="category")


def word_triples() -> Hypergraph:
    table = _table("word-triples")
    held = table.pop("split") == "test"
    hypergraph = Hypergraph.from_table(table[~held], held_out=table[held])
    category = _categories().reindex(hypergraph.node_ids).to_numpy()
    nodes = hypergraph.nodes.assign(category=category)
    return replace(hypergraph, nodes=nodes, class_column="category")


def _linked(ids: pd.Index, links: pd.DataFrame) -> Graph:
    ends = tuple(ids.get_indexer(links[column]) for column in links)
    matrix = sp.csr_matrix((np.ones(len(links)), ends), shape=(len(ids), len(ids)))
    return replace(as_graph(matrix), node_ids=list(ids))


def _categories() -> pd.Series:
    return _table("word-categories").set_index("word")["category"]


def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv", keep_default_na=False, na_values=[""])
