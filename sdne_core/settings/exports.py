"""The files that a run can be exported to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExportFile:
    """`writer` names a function in sdne_core.io. `usual` files are written by default."""

    title: str
    writer: str
    usual: bool = False
    needs_map: bool = False


EXPORTS = {
    "embedding.csv": ExportFile("Embedding (CSV)", "writers.tables:write_embedding", usual=True),
    "embedding.npz": ExportFile("Embedding (NumPy)", "writers.vectors:write_npz", usual=True),
    "embedding.w2v": ExportFile("Embedding (word2vec)", "writers.vectors:write_word2vec"),
    "vectors.tsv": ExportFile("Projector vectors", "writers.vectors:write_projector_vectors"),
    "metadata.tsv": ExportFile("Projector metadata", "writers.vectors:write_projector_metadata"),
    "history.csv": ExportFile("Loss history", "writers.tables:write_history", usual=True),
    "scores.json": ExportFile("Scores", "writers.tables:write_scores", True, needs_map=True),
    "map.csv": ExportFile("Map coordinates", "writers.tables:write_map", True, needs_map=True),
    "map.png": ExportFile("Map (PNG)", "writers.pictures:write_png", True, needs_map=True),
    "map.svg": ExportFile("Map (SVG)", "writers.pictures:write_svg", needs_map=True),
    "map.html": ExportFile("Map (HTML)", "writers.pictures:write_page", needs_map=True),
    "graph.graphml": ExportFile("Graph for Gephi", "writers.graphml:write_graphml", needs_map=True),
    "run.sdne": ExportFile("Whole run", "saved_runs:write_run", usual=True),
}
