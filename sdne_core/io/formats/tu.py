"""An archive from the TU Dortmund collection: X_A.txt, and files with a line per node or graph."""

import numpy as np
import pandas as pd

from sdne_core.graph import cell_text
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import NUMBERED_BY_ROW, Links
from sdne_core.io.readers.problems import parsing
from sdne_core.io.readers.source import Content


def read_tu(content: Content) -> Links:
    def part(suffix: str) -> np.ndarray | None:
        name = content.name.replace("_A.txt", f"_{suffix}.txt")
        if name not in content.others:
            return None
        content.reading.unused = [other for other in content.reading.unused if other != name]
        file = content.others[name]()
        return np.loadtxt(file, delimiter=",", ndmin=2, max_rows=limits.MAX_EDGES + 1)

    with parsing("a TU dataset"):
        graph, ends = (np.asarray(part(name), int) - 1 for name in ("graph_indicator", "A"))
        limits.check_nodes(n := len(graph))
        nodes = pd.DataFrame({"graph": graph[:, 0] + 1})
        if (labels := part("node_labels")) is not None:
            nodes["label"] = labels[:, 0]
        if (labels := part("graph_labels")) is not None:
            nodes["graph class"] = labels[graph[:, 0], 0]
        features = part("node_attributes")
        if ends.shape[1] != 2 or ends.min() < 0 or ends.max() >= n:
            raise ValueError(f"each link needs two node numbers from 1 to {n:,}")
    ids, note = [str(row + 1) for row in range(n)], f"{NUMBERED_BY_ROW}, from 1."
    return Links(ids, ends, None, nodes.map(cell_text), (note,), features=features)
