"""Node features: from a matrix file, from chosen columns of the node table, or the graph's own."""

from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import Graph, cell_text
from sdne_core.io.nodes.attributes import with_roles
from sdne_core.io.nodes.join import join_report, respelled
from sdne_core.io.nodes.matrices import NodeMatrix, read_node_matrix
from sdne_core.io.readers import limits
from sdne_core.io.readers.names import find_name
from sdne_core.io.readers.problems import counted, listed
from sdne_core.io.readers.reading import Reading
from sdne_core.io.readers.source import Source
from sdne_core.settings.reading import NONE, ReadSettings

Features: TypeAlias = Source | pd.DataFrame | np.ndarray | sp.spmatrix | sp.sparray
Block = tuple[Any, list[str] | None]
_MOST_TERMS = 5_000


def with_features(graph: Graph, source: Features | None, settings: ReadSettings) -> Graph:
    """The graph with features. A given matrix replaces the file's own, and columns come beside."""
    wanted = settings.feature_columns or ()
    if source is None and not wanted and graph.features is None:
        return graph
    blocks: list[Block] = []
    if source is not None:
        graph = _joined(graph, read_node_matrix(source, graph.node_ids, "Features"))
    if graph.features is not None and (wanted != (NONE,) or source is not None):
        blocks.append((graph.features, graph.feature_names))
    columns = _chosen_columns(graph, wanted)
    blocks += [_encoded(graph.nodes[name]) for name in columns]
    if not blocks:
        return replace(graph, features=None, feature_names=None)
    matrix, notes = _stacked([block for block, _ in blocks]), list(graph.notes)
    if matrix.shape[0] != graph.n_nodes or not matrix.shape[1]:
        raise InputError(f"The features have the shape {matrix.shape}. Give a row for each node.")
    names = [n for block, own in blocks for n in own or _numbered_names(block.shape[1])]
    note = f"{counted(matrix.shape[1], 'feature')} for each node"
    notes.append(f"{note}, from {listed(columns)}." if columns else f"{note}.")
    named = any(own for _, own in blocks)
    return replace(graph, features=matrix, feature_names=names if named else None, notes=notes)


def _numbered_names(count: int) -> list[str]:
    return [f"feature {number}" for number in range(1, count + 1)]


def _stacked(blocks: list[Any]) -> np.ndarray | sp.csr_matrix:
    """One float32 matrix in which a gap is 0: sparse if most cells are."""
    with np.errstate(over="ignore"):
        matrix = sp.hstack([sp.csr_matrix(block.astype(np.float32)) for block in blocks], "csr")
    if np.isinf(matrix.data).any():
        raise InputError("A feature is infinite, or above 3.4e38. Correct or rescale it.")
    matrix.data[np.isnan(matrix.data)] = 0
    matrix.eliminate_zeros()
    return matrix.toarray() if 2 * matrix.nnz > np.prod(matrix.shape) else matrix


def _joined(graph: Graph, given: NodeMatrix) -> Graph:
    """The graph with a matrix's rows in the order of its nodes."""
    keys = pd.Index(graph.node_ids, dtype=object)
    ids, how = given.row_ids(graph.node_ids)
    keys = respelled(keys, ids)
    rows = ids.get_indexer(keys)
    if (rows < 0).all():
        raise InputError(
            f"No id of the features is in the graph: they have {listed(ids, 3)} and the graph has "
            f"{listed(keys, 3)}. Spell the ids alike in both."
        )
    found = np.flatnonzero(rows >= 0)
    shape = len(keys), len(ids)
    pick = sp.csr_matrix((np.ones(len(found), np.float32), (found, rows[found])), shape=shape)
    notes = [*graph.notes, *given.notes, join_report(graph, ids, keys, f"Features, joined {how}")]
    matrix, names = pick @ given.matrix, given.names
    if names and graph.class_column in names:
        kept = [at for at, name in enumerate(names) if name != graph.class_column]
        matrix, names = matrix[:, kept], [names[at] for at in kept]
        notes.append(f"Left {graph.class_column!r} out of the features, since it is the class.")
    graph = replace(graph, features=matrix, feature_names=names, notes=notes)
    if given.classes is None or graph.class_column or "class" in graph.nodes:
        return graph
    classes = np.where(rows >= 0, np.array(given.classes, object)[rows], None)
    graph = replace(graph, nodes=graph.nodes.assign(**{"class": classes}))
    return with_roles(graph, Reading(ReadSettings(class_column="class")), [])


def _chosen_columns(graph: Graph, wanted: tuple[str, ...]) -> list[str]:
    columns = list(graph.nodes)
    if wanted == ("all",) and "all" not in columns:
        chosen = [name for name in columns if name not in (graph.class_column, graph.name_column)]
        if not chosen:
            raise InputError("The nodes have no column to use as features. Add a node table.")
        return chosen
    wanted = () if wanted == (NONE,) else wanted
    chosen = list(dict.fromkeys(columns[find_name(columns, n, "node attribute")] for n in wanted))
    if graph.class_column in chosen:
        raise InputError(
            f"{graph.class_column!r} is the class, so as a feature it would give the answer away. "
            "Leave it out, or choose another class column."
        )
    return chosen


def _encoded(column: pd.Series) -> Block:
    """Numbers from 0 to 1, a 0/1 column per category or label, or the tf-idf of text."""
    name = str(column.name)
    if pd.api.types.is_numeric_dtype(column):
        values = column.astype(float)
        span = values.max() - values.min()
        scaled = (values - values.min()) / span if span else values.clip(0, 1)
        return sp.csr_matrix(scaled.fillna(scaled.mean()).to_numpy()[:, None]), [name]
    cells = column.explode().dropna()
    codes, categories = pd.factorize(cells.map(cell_text))
    is_text = len(categories) > len(cells) / 2 and categories.str.contains(r"\s").mean() > 0.5
    if not is_text:
        limits.check(len(categories), limits.MAX_NODES, "categories")
        shape = len(column), len(categories)
        matrix = sp.csr_matrix((np.ones(len(codes)), (cells.index, codes)), shape=shape)
        return matrix, [f"{name}: {category}" for category in categories]
    from sklearn.feature_extraction.text import TfidfVectorizer

    counter = TfidfVectorizer(max_features=_MOST_TERMS, sublinear_tf=True, stop_words="english")
    try:
        return counter.fit_transform(column.map(cell_text)), list(counter.get_feature_names_out())
    except ValueError as error:
        raise InputError(f"The column {name!r} holds no words. Leave it out.") from error
