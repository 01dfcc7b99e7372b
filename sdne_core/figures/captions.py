"""Captions for groups of nodes, made of what sets each apart."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
import scipy.sparse as sp
from scipy.spatial.distance import cdist

from sdne_core.figures.column import Column, own_column
from sdne_core.figures.feature_words import feature_words
from sdne_core.figures.per_layout import per_layout
from sdne_core.figures.text import shortened
from sdne_core.graph import Graph, Hypergraph
from sdne_core.graph.labels import Labels
from sdne_core.projection.layout import Layout, unit_square

_MOST_DESCRIBED = 60
_MOST_COLUMNS = 30
# A value is over-represented if it is this much commoner in the group than outside.
_LIFT = 1.5
_FAIR_SHARE = 0.2
# Values such as Asia/Kolkata are written for machines, and plain words read better.
_PATH_WEIGHT = 0.001
_PAIR_FIT = 0.01
_LONGEST_WORD = 24
_ANCHOR_SAMPLE = 200


@dataclass(frozen=True)
class Caption:
    """It stands at the node in `row`, and half of its group lies within `reach` of that.

    `detail` is a second line, which tells apart captions with the same `title`.
    """

    title: str
    detail: str
    row: int
    reach: float

    @classmethod
    def of(cls, title: str, detail: str, coords: np.ndarray, rows: np.ndarray) -> "Caption":
        """At the densest part: a group can lie in several pieces, and its mean between them.

        `coords` are in the units of `unit_square`.
        """
        rows = rows[:: len(rows) // _ANCHOR_SAMPLE + 1]
        squares = cdist(coords[rows], coords[rows], "sqeuclidean")
        densest = np.exp(-squares / (np.median(squares) or 1)).sum(axis=1).argmax()
        return cls(
            title, detail, int(rows[densest]), round(float(np.median(squares[densest])) ** 0.5, 5)
        )


def describe_groups(graph: Graph | Hypergraph, groups: np.ndarray) -> list[str]:
    """A line for each group, where groups are numbered from the largest."""
    lines = [
        " · ".join(filter(None, (title, detail))).replace("· &", "&")
        for title, detail, _ in _describe(graph, groups)
    ]
    return lines + ["small group"] * (groups.max() + 1 - len(lines))


@per_layout
def cluster_captions(graph: Graph | Hypergraph, layout: Layout, level: str) -> list[Caption]:
    groups, coords = getattr(layout.clusters, level), unit_square(layout.coords)
    return [
        Caption.of(title, detail, coords, rows) for title, detail, rows in _describe(graph, groups)
    ]


@dataclass(frozen=True, order=True)
class _Offer:
    """What one column says about one group: a `title` and maybe a `second` value, or a `detail`.

    The rarer the title is in the whole graph, the higher its `fit`. It is class `code` of `labels`.
    """

    fit: float = 0
    title: str = ""
    second: str = ""
    detail: str = ""
    labels: Labels | None = field(default=None, compare=False)
    code: int = 0

    @property
    def fineness(self) -> int:
        return len(self.labels.names) if self.labels else 0

    def holders(self, rows: np.ndarray) -> np.ndarray:
        """Those of these rows of which the title is true."""
        if self.labels is None or not self.title or self.second:
            return rows
        return rows[self.labels.has(self.code)[rows]]


def _describe(graph: Graph | Hypergraph, groups: np.ndarray) -> list[tuple[str, str, np.ndarray]]:
    """Each group's title, its second line, and the members of which the title is true.

    Only those have a say in a second line that tells it apart, or "Africa" could get "Norway".
    """
    count, columns = min(groups.max() + 1, _MOST_DESCRIBED), _telling_columns(graph)

    def offers_to(members: list[np.ndarray]) -> list[list[_Offer]]:
        membership = _membership(members, len(groups))
        by_column = [_offers(column, membership) for column in columns]
        return [[_Offer(), *(each[group] for each in by_column)] for group in range(count)]

    members = [np.flatnonzero(groups == group) for group in range(count)]
    titles = list(map(max, offers_to(members)))
    holders = [best.holders(rows) for best, rows in zip(titles, members, strict=True)]
    features = feature_words(graph, _membership(members, len(groups)))
    uses = Counter(best.title for best in titles)
    degrees, named, described = graph.degrees, has_names(graph), []
    for best, rows, offered, words in zip(
        titles, holders, offers_to(holders), features, strict=True
    ):
        leading = rows[np.argsort(-degrees[rows], kind="stable")[:10]]
        names = list(dict.fromkeys(shortened(graph.names[row], _LONGEST_WORD) for row in leading))
        # A category that is a feature too would only say the title again.
        if words and not (best.title and best.title in words):
            lines = (best.title, words) if best.title else (words, "")
        elif not best.title:
            both = ", ".join(names[:2]) if named else f"around {names[0]}"
            lines = (both, "") if len(both) <= _LONGEST_WORD else (names[0], "".join(names[1:2]))
        elif best.second or uses[best.title] == 1:
            lines = (best.title, best.second)
        else:
            finer = (each.detail for each in offered if each.fineness > best.fineness)
            lines = (best.title, next(filter(None, finer), names[0] * named))
        described.append((*lines, rows))
    return described


def _membership(members: list[np.ndarray], n_nodes: int) -> sp.csr_matrix:
    codes = np.full(n_nodes, -1)
    for code, rows in enumerate(members):
        codes[rows] = code
    return Labels.from_codes([""] * len(members), codes).membership


def has_names(graph: Graph | Hypergraph) -> bool:
    """Whether the nodes are called by more than numbers."""
    return not all(name.isdigit() for name in graph.names[:: graph.n_nodes // 100 + 1])


@lru_cache(8)
def _telling_columns(graph: Graph | Hypergraph) -> list[Column]:
    """Those whose values recur."""
    sample = graph.nodes.iloc[:: graph.n_nodes // 2000 + 1]
    names = [name for name in graph.text_columns if name != graph.name_column]
    names = sorted(names, key=lambda name: name != graph.class_column)[:_MOST_COLUMNS]
    columns = [
        own_column(graph, name) for name in names if 2 * sample[name].nunique() <= len(sample)
    ]
    return [column for column in columns if not column.is_numeric and column.labels.names]


def _offers(column: Column, members: sp.csr_matrix) -> list[_Offer]:
    """For each group, from its two commonest over-represented values.

    They make a title if most members have the first, or one of the two. They make a detail if a
    fair share does.
    """
    labels, n = column.labels, members.shape[0]
    counts, totals = (members.T @ labels.membership).tocsr(), labels.sizes
    is_path = labels.separator == "/"
    offers = []
    for group, size in enumerate(members.getnnz(axis=0)):
        own = slice(*counts.indptr[group : group + 2])
        codes, inside = counts.indices[own], counts.data[own]
        marked = inside / size > _LIFT * (totals[codes] - inside) / max(n - size, 1)
        top = np.argsort(-inside * marked, kind="stable")[: min(2, marked.sum())]
        codes, shares = codes[top], inside[top].cumsum() / size
        fair = len(top) and shares[-1] >= _FAIR_SHARE and not is_path
        offer = _Offer(detail=_text(column, codes) if fair else "", labels=labels)
        if (shares > 0.5).any():
            alone = shares[0] > 0.5
            rarity = np.log(n / totals[codes[0]]) if alone else _PAIR_FIT
            second = "" if alone else f"& {_text(column, codes[1:])}"
            fit = rarity * (_PATH_WEIGHT if is_path else 1)
            offer = replace(
                offer, fit=fit, title=_text(column, codes[:1]), second=second, code=codes[0]
            )
        offers.append(offer)
    return offers


def _text(column: Column, codes: np.ndarray) -> str:
    names = [column.labels.names[code].replace("_", " ") for code in codes]
    text = ", ".join(shortened(name, _LONGEST_WORD) for name in names)
    # "3" or "True" says nothing without its column.
    bare = column.has_numbers or all(len(name) < 2 or name.isdigit() for name in names)
    return f"{shortened(column.title, _LONGEST_WORD)} {text}" if bare else text
