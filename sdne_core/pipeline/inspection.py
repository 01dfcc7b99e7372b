"""Looking at single nodes of a finished run."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.graph import Graph
from sdne_core.io.run import Run
from sdne_core.models.base import Decoding

_NEAREST = 10
_FALSE_LINKS = 10
_ROWS_AT_ONCE = 1024
_BLOCK_ENTRIES = 2_000_000


def nearest_nodes(
    embedding: np.ndarray,
    links: sp.csr_matrix,
    vector: np.ndarray,
    itself: int | None = None,
    count: int = _NEAREST,
) -> pd.DataFrame:
    """The rows nearest to `vector` in the full embedding, and whether its `links` reach them."""
    centre = embedding.mean(axis=0, dtype=np.float64).astype(np.float32)
    query = (vector - centre) / (np.linalg.norm(vector - centre) or 1)
    cosines = np.empty(len(embedding), np.float32)
    # In blocks that stay in the cache: a normalised copy of a million vectors takes a second.
    for start in range(0, len(embedding), _ROWS_AT_ONCE):
        centred = embedding[start : start + _ROWS_AT_ONCE] - centre
        lengths = np.sqrt(np.einsum("ij,ij->i", centred, centred))
        cosines[start : start + _ROWS_AT_ONCE] = centred @ query / np.where(lengths, lengths, 1)
    last = min(count, len(cosines) - 1)
    best = np.flatnonzero(cosines >= -np.partition(-cosines, last)[last])
    order = best[np.argsort(-cosines[best], kind="stable")]
    rows = order[order != itself][:count]
    return pd.DataFrame(
        {"row": rows, "cosine": cosines[rows], "linked": np.isin(rows, links.indices)}
    )


def new_features(graph: Graph, columns: Sequence[int], like: int | None) -> np.ndarray | None:
    """One row: that of the node `like`, and in `columns` the mean of the nodes that have them."""
    if graph.features is None or (like is None and not columns):
        return None
    features, columns = sp.csr_matrix(graph.features), list(columns)
    row = np.zeros((1, features.shape[1]), np.float32) if like is None else features[like].toarray()
    chosen = features[:, columns]
    row[0, columns] = np.ravel(chosen.sum(axis=0)) / chosen.getnnz(axis=0).clip(min=1)
    return row


def decoded_row(model: Decoding, row: int) -> pd.DataFrame:
    """A node's true row against the decoder's: its links, and the zeros that are most wrong."""
    true, output = model.target_[row].toarray()[0], model.reconstruct([row])[0]
    order = np.argsort(-output, kind="stable")
    order = order[order != row]
    rows = np.concatenate([order[true[order] > 0], order[true[order] == 0][:_FALSE_LINKS]])
    return pd.DataFrame({"row": rows, "true": true[rows], "reconstructed": output[rows]})


def node_errors(run: Run) -> np.ndarray:
    """‖(x̂ᵢ − xᵢ) ⊙ bᵢ‖² for every node: exact, and so quadratic in time."""
    model, n, beta = run.model.as_declared(Decoding), run.graph.n_nodes, run.settings.latest("beta")
    errors = []
    for rows in np.array_split(np.arange(n), -(-n * n // _BLOCK_ENTRIES)):
        output, links = model.reconstruct(rows), model.target_[rows].tocoo()
        output[links.coords] = beta * (output[links.coords] - links.data)
        errors.append(np.einsum("ij,ij->i", output, output))
    return np.concatenate(errors)


def node_link_drawing(adjacency: sp.csr_matrix) -> np.ndarray:
    """Coordinates by springs along the links, which owe nothing to any embedding."""
    import networkx as nx

    graph = nx.from_scipy_sparse_array(adjacency.sign())
    # The energy method has gravity, which keeps separate components on the page.
    return np.array(list(nx.spring_layout(graph, seed=0, iterations=200, method="energy").values()))
