"""The files that a run can be exported to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExportFile:
    """`usual` files are written by default. sdne_core.io.exports has each one's writer."""

    title: str
    usual: bool = False
    needs_map: bool = False


EXPORTS = {
    "embedding.csv": ExportFile("Embedding (CSV)", usual=True),
    "embedding.npz": ExportFile("Embedding (NumPy)", usual=True),
    "embedding.w2v": ExportFile("Embedding (word2vec)"),
    "vectors.tsv": ExportFile("Projector vectors"),
    "metadata.tsv": ExportFile("Projector metadata"),
    "history.csv": ExportFile("Loss history", usual=True),
    "scores.json": ExportFile("Scores", usual=True, needs_map=True),
    "map.csv": ExportFile("Map coordinates", usual=True, needs_map=True),
    "map.png": ExportFile("Map (PNG)", usual=True, needs_map=True),
    "map.svg": ExportFile("Map (SVG)", needs_map=True),
    "map.html": ExportFile("Map (HTML)", needs_map=True),
    "graph.graphml": ExportFile("Graph for Gephi", needs_map=True),
    "run.sdne": ExportFile("Whole run", usual=True),
}
