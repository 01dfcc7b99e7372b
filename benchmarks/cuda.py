"""Whole default fits on a CUDA device, beside the same machine's processor."""

from typing import Any

import torch

from benchmarks.quality import decoder_map
from benchmarks.tables import graph, markdown, timed
from sdne_core import DHNE, SDNE
from sdne_core.evaluation.hyperedges import score_hyperedges

_CASES: dict[str, Any] = {"cora": SDNE, "blogcatalog": SDNE, "notredame": SDNE, "movielens": DHNE}


def _fit(name: str, device: str) -> str:
    data, model = graph(name), _CASES[name](device=device)
    seconds = min(timed(model.fit_transform, data)[0] for _ in range(3))
    if isinstance(model, DHNE):
        return f"{seconds:.2f} s, link AUC {score_hyperedges(model, data)['link_auc']:.3f}"
    return f"{seconds:.2f} s, decoder MAP {decoder_map(model, name):.3f}"


def table() -> str | None:
    if not torch.cuda.is_available():
        return None
    rows: list[list[Any]] = [[name, _fit(name, "cpu"), _fit(name, "cuda")] for name in _CASES]
    devices = [f"CPU, {torch.get_num_threads()} threads", torch.cuda.get_device_name()]
    return markdown([f"Best of 3, torch {torch.__version__}", *devices], rows)
