"""The DHNE authors' datasets, once their checksums have matched."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from sdne_core.graph import Hypergraph
from sdne_core.io import read_hypergraph


def read_published_triples(
    train: Path, test: Path, *, types: tuple[str, ...], classes: str | None = None
) -> Hypergraph:
    """The DHNE authors' split, with `classes` as the name of its labels."""
    hypergraph = Hypergraph.from_table(*(_ids(path, types) for path in (train, test)))
    if classes is None:
        return hypergraph
    # The labels are a pickled array, which only the matched checksum makes safe to load.
    with np.load(train, allow_pickle=True) as stored:
        labels, names = stored["labels"], stored["label_name"].astype(str).tolist()
        labelled = int(stored["idx_label"])
    cells: list[tuple[str, ...] | None] = [None] * hypergraph.n_nodes
    for row in range(*hypergraph.offsets[labelled : labelled + 2]):
        cells[row] = tuple(names[code] for code in labels[int(hypergraph.node_ids[row])]) or None
    nodes = hypergraph.nodes.assign(**{classes: cells})
    return replace(hypergraph, nodes=nodes, class_column=classes)


def _ids(path: Path, types: tuple[str, ...]) -> pd.DataFrame:
    part = read_hypergraph(path)
    return pd.DataFrame(np.array(part.node_ids, object)[part.hyperedges], columns=types)
