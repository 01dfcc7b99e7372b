"""From a file of anybody's vectors to a graph that holds them, or to a model."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sdne_core.errors import InputError
from sdne_core.graph import Graph, Hypergraph, as_graph
from sdne_core.graph.vectors import unlinked, with_vectors
from sdne_core.io import Source, join_nodes, read_vector_file
from sdne_core.io.nodes.features import Features
from sdne_core.io.nodes.matrices import read_node_matrix
from sdne_core.io.nodes.tables import NodeTable
from sdne_core.settings.vectors import VectorSettings

if TYPE_CHECKING:
    from sdne_core.models.base import Embedder

Ids = Source | Sequence[object] | None
_PACKED = (".gz", ".bz2", ".xz", ".zip")


def read_vectors(
    source: Features,
    graph: Any = None,
    *,
    ids: Ids = None,
    nodes: NodeTable | None = None,
    name: str | None = None,
) -> "Embedder":
    """Anybody's embedding as a fitted model: from a file, a DataFrame indexed by id or an array.

    With a `graph` it is joined to that by id, and `graph_.notes` reports on the join. `ids` names
    the rows where the source does not, `nodes` is a node table, and `name` is by default the
    file's stem.
    """
    from sdne_core.models.training import train

    in_file = isinstance(source, str | os.PathLike)
    name = name or (vector_names([Path(str(source))])[0] if in_file else "vectors")
    known = graph if graph is None or isinstance(graph, Hypergraph) else as_graph(graph)
    joined = add_vectors(known, name, source, ids)
    if nodes is not None:
        joined = join_nodes(joined, nodes)
    return train(joined, VectorSettings(vectors=name))


def add_vectors(
    graph: Graph | Hypergraph | None, name: str, source: Features, ids: Ids = None
) -> Graph:
    """Without a graph, the vectors' own ids are the nodes."""
    if isinstance(graph, Hypergraph):
        raise InputError("Vectors go with a graph, not a hypergraph. Read them without one.")
    ids = _metadata_beside(source) if ids is None else ids
    found = read_vector_file(source, ids, graph.node_ids if graph else ())
    if graph is None:
        return replace(unlinked(found.ids), vectors={name: found.matrix}, notes=found.notes)
    return with_vectors(graph.noting(*found.notes), name, found.ids, found.matrix)


def vector_names(paths: Sequence[Path]) -> list[str]:
    """The files' stems, numbered where they repeat."""
    stems = [(path.with_suffix("") if path.suffix in _PACKED else path).stem for path in paths]
    return [
        f"{stem} ({earlier + 1})" if (earlier := stems[:at].count(stem)) else stem
        for at, stem in enumerate(stems)
    ]


def _metadata_beside(source: Features) -> Path | None:
    """The Projector's files come as a pair, and only the second has the ids."""
    if not isinstance(source, str | os.PathLike):
        return None
    name, paired = re.subn(r"(vectors|tensors?)\.tsv$", "metadata.tsv", Path(source).name)
    if not paired or not (metadata := Path(source).with_name(name)).is_file():
        return None
    return metadata if read_node_matrix(source, [], "Vectors").ids is None else None
