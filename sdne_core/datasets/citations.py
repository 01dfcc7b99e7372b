"""Citation graphs with each paper's words, as packed by Bojchevski, Shchur and Günnemann."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.graph import Graph, as_graph


def read_citations(path: Path, *, infix: str = "_") -> Graph:
    """A matrix's arrays are named like adj{infix}data. The pickled members are left unread."""
    with np.load(path, allow_pickle=False) as arrays:
        arcs, words = (
            sp.csr_matrix(
                tuple(arrays[name + infix + part] for part in ("data", "indices", "indptr")),
                tuple(arrays[f"{name}{infix}shape"]),
                np.float32,
            )
            for name in ("adj", "attr")
        )
        topics = pd.Series(arrays["class_names"][arrays["labels"]])
        return replace(
            as_graph(arcs),
            node_ids=[name.strip() for name in arrays["node_names"].tolist()],
            nodes=pd.DataFrame({"topic": topics.str.split("/").str[-1].str.replace("_", " ")}),
            class_column="topic",
            features=words,
            feature_names=arrays["attr_names"].tolist() if "attr_names" in arrays else None,
        )
