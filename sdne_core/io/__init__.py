"""Files in and out: readers, exports and saved runs."""

from sdne_core.io.readers.graphs import read_graph
from sdne_core.io.readers.hypergraphs import read_hypergraph
from sdne_core.io.readers.limits import MAX_EDGES, MAX_FILE_BYTES, MAX_NODES
from sdne_core.io.readers.node_table import join_nodes
from sdne_core.io.readers.previews import Preview, preview
from sdne_core.io.readers.problems import AmbiguousInput, NotUniform
from sdne_core.io.readers.source import Source, Upload
from sdne_core.settings.reading import ReadSettings

__all__ = [
    "MAX_EDGES",
    "MAX_FILE_BYTES",
    "MAX_NODES",
    "AmbiguousInput",
    "NotUniform",
    "Preview",
    "ReadSettings",
    "Source",
    "Upload",
    "join_nodes",
    "preview",
    "read_graph",
    "read_hypergraph",
]
