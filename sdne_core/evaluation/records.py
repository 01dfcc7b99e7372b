"""What an evaluation reports, and its tables. Importing this loads no torch, sklearn or numba."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.evaluation.scores import SCORES, ScoreKind
from sdne_core.graph.labels import Labels


@dataclass(frozen=True)
class Progress:
    """`done` rises from 0 to 1 over one method's whole evaluation."""

    method: str
    text: str
    done: float


@dataclass(frozen=True)
class Score:
    """One figure. `metric` is map, auc, precision (at `k`), micro_f1, macro_f1, hits or direction.

    `share` is of hidden links or of training nodes, `scorer` is what ranked a reconstruction,
    and `spread` is the standard deviation over splits.
    """

    method: str
    task: str
    metric: str
    value: float
    scorer: str = ""
    k: int | None = None
    share: float | None = None
    spread: float | None = None
    note: str = ""


@dataclass(frozen=True)
class MissingLinks:
    """The rows of `likeliest_links`, best first: `pd.DataFrame(links)` is the table."""

    method: str
    links: list[dict[str, Any]]
    note: str = ""
    directed: bool = False


@dataclass(frozen=True)
class Skipped:
    """A task, or one share of it, that cannot apply."""

    method: str
    task: str
    reason: str


Record = Progress | Score | MissingLinks | Skipped
_KINDS = {"progress": Progress, "score": Score, "missing_links": MissingLinks, "skipped": Skipped}


# The summary's columns: the kind of score in each, and the fields of the Score that fills it.
HEADLINES: dict[str, tuple[ScoreKind, dict[str, Any]]] = {
    **{
        f"{scorer}_map": (
            SCORES[f"{scorer}_map"],
            {"task": "reconstruction", "metric": "map", "scorer": scorer},
        )
        for scorer in ("decoder", "cosine")
    },
    "link_map": (SCORES["hidden_link_map"], {"task": "links", "metric": "map"}),
    "link_auc": (SCORES["link_auc"], {"task": "links", "metric": "auc"}),
    **{
        f"link_precision_{k}": (
            SCORES[f"link_precision_{k}"],
            {"task": "links", "metric": "precision", "k": k},
        )
        for k in (100, 500)
    },
    "micro_f1": (SCORES["f1"], {"task": "classification", "metric": "micro_f1", "share": 0.5}),
    "macro_f1": (
        SCORES["macro_f1"],
        {"task": "classification", "metric": "macro_f1", "share": 0.5},
    ),
}
# Further columns, for a summary that has such scores.
ARC_HEADLINES: dict[str, tuple[ScoreKind, dict[str, Any]]] = {
    f"arc_{metric}": (SCORES[f"arc_{metric}"], {"task": "arcs", "metric": metric})
    for metric in ("hits", "direction")
}
ALL_HEADLINES = HEADLINES | ARC_HEADLINES


def to_json(record: Record) -> dict[str, Any]:
    """Plain values for `json.dumps`, with the record's type under "kind"."""
    kind = next(name for name, kind in _KINDS.items() if isinstance(record, kind))
    return {"kind": kind, **asdict(record)}


def from_json(values: Mapping[str, Any]) -> Record:
    return _KINDS[values["kind"]](**{name: values[name] for name in values if name != "kind"})


def score_table(records: Iterable[Record]) -> pd.DataFrame:
    """One row per Score and one column per field. Other records are passed over."""
    rows = [vars(record) for record in records if isinstance(record, Score)]
    table = pd.DataFrame(rows, columns=[field.name for field in fields(Score)])
    texts = dict.fromkeys(("method", "task", "metric", "scorer", "note"), str)
    return table.astype(texts | {"value": float, "k": "Int64", "share": float, "spread": float})


def summary_table(records: Iterable[Record]) -> pd.DataFrame:
    """One row per method, in order of appearance: "method", then HEADLINES, NaN where absent."""
    rows: dict[str, dict[str, Any]] = {}
    for record in records:
        row = rows.setdefault(record.method, {"method": record.method})
        if isinstance(record, Score):
            for name, (_, where) in ALL_HEADLINES.items():
                if where.items() <= vars(record).items():
                    row[name] = record.value
    found = [name for name in ARC_HEADLINES if any(name in row for row in rows.values())]
    table = pd.DataFrame(rows.values(), columns=["method", *HEADLINES, *found])
    return table.astype(dict.fromkeys([*HEADLINES, *found], float))


@dataclass(frozen=True, eq=False)
class Predictions:
    """For each node: a number in `labels.names`, its probability, and whether it is odd."""

    labels: Labels
    classes: np.ndarray
    confidence: np.ndarray
    odd: np.ndarray

    def surest(self, among: np.ndarray) -> np.ndarray:
        """The rows where `among` is true, the most confident prediction first."""
        rows = np.flatnonzero(among)
        return rows[np.argsort(-self.confidence[rows], kind="stable")]
