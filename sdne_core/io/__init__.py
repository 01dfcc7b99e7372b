"""Files in and out: readers, exports and saved runs."""

from sdne_core.io.graphs import join_nodes, read, read_graph, sniff
from sdne_core.io.hypergraphs import read_hypergraph
from sdne_core.io.previews import Preview, preview
from sdne_core.io.readers.limits import MAX_EDGES, MAX_FILE_BYTES, MAX_NODES
from sdne_core.io.readers.problems import AmbiguousInput, FixableInput, NotUniform, split_offer
from sdne_core.io.readers.source import Source, Upload
from sdne_core.io.vectors import VectorFile, read_vector_file
from sdne_core.settings.reading import ReadSettings

__all__ = [
    "MAX_EDGES",
    "MAX_FILE_BYTES",
    "MAX_NODES",
    "AmbiguousInput",
    "FixableInput",
    "NotUniform",
    "Preview",
    "ReadSettings",
    "Source",
    "Upload",
    "VectorFile",
    "join_nodes",
    "preview",
    "read",
    "read_graph",
    "read_hypergraph",
    "read_vector_file",
    "sniff",
    "split_offer",
]
