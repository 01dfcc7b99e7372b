"""What changed from one run to another: who moved most, who came and who left, and the trails."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.figures.palette import PALETTE
from sdne_core.io.writers.tables import table_bytes
from sdne_core.jobs.requests import Loaded
from sdne_ui.compare.graphs import Member
from sdne_ui.components.mount import Pick, pick_list
from sdne_ui.components.plots import Figure, plain
from sdne_ui.components.text import caption, heading
from sdne_ui.explore import picking
from sdne_ui.state.tab import TabState

_LISTED, _NAMED_TRAILS, _FAINT_TRAILS = 100, 8, 150
# Across and down, as shares of the map's size.
_ROOM_FOR_A_NAME = np.array([0.2, 0.06])


@dataclass(frozen=True)
class Movement:
    """`changes` has the share of each node's nearest that differ, in the rows of `after`."""

    before: Member
    after: Member
    changes: np.ndarray

    @cached_property
    def table(self) -> pd.DataFrame:
        """By row among all nodes. Those who moved most are first, and then the best linked."""
        sides = {"before": self.before, "after": self.after}
        table = pd.DataFrame(
            {
                f"degree_{side}": pd.Series(member.loaded.graph.degrees, member.rows, "Int64")
                for side, member in sides.items()
            }
        )
        fewest = table.min(axis=1)
        absent = [table["degree_before"].isna(), table["degree_after"].isna()]
        table["status"] = np.select(absent, ["came", "left"], "stayed")
        table["changed"] = pd.Series(self.changes.round(3), self.after.rows)
        return table.iloc[np.lexsort((-fewest.to_numpy(int), -table["changed"].fillna(0)))]

    def rows(self, status: str) -> np.ndarray:
        return self.table.index[self.table["status"] == status].to_numpy()

    @property
    def moved(self) -> pd.Series:
        return self.table["changed"].dropna()


def show_movement(tab: TabState, whole: Loaded, title: str, key: str, movement: Movement) -> None:
    table, moved, graph = movement.table, movement.moved, whole.graph
    stayed, came, left = map(movement.rows, ("stayed", "came", "left"))
    if not len(stayed):
        heading(title, "These graphs have no ids in common, so their maps are not aligned.")
        return
    average = f" · {moved.mean():.0%} on average" if len(moved) else ""
    counts = f"{len(stayed):,} shared, {len(came):,} came, {len(left):,} left"
    heading(title, counts + average)
    lists = {
        "Moved most": (moved.index, [f"{share:.0%}" for share in moved[:_LISTED]], moved),
        "Came": _by_degree(table["degree_after"][came]),
        "Left": _by_degree(table["degree_before"][left]),
    }
    for column, (name, (rows, texts, bars)) in zip(st.columns(3), lists.items(), strict=True):
        lines = [
            Pick(str(row), picking.label_of(whole, row), text, bar, row == _chosen(tab, whole))
            for row, text, bar in zip(rows, texts, bars, strict=False)
        ]
        with column:
            with st.container(horizontal=True, vertical_alignment="center"):
                heading(name, "" if lines else "nobody")
                marked = rows[: max(10, len(rows) // 20)] if name == "Moved most" else rows
                mark = partial(picking.pick, tab, whole, {"lasso": marked})
                if lines:
                    st.button("Mark on the maps", f"{key} {name}", on_click=mark, type="tertiary")
            choose = lambda row: picking.pick(tab, whole, {"click": [row]})  # noqa: E731
            pick_list(f"{key} {name}", lines, choose, "190px")

    def file() -> bytes:
        ids, names = (
            np.array(texts, object)[table.index] for texts in (graph.node_ids, graph.names)
        )
        return table_bytes(pd.DataFrame({"id": ids, "name": names}, table.index).join(table))

    st.download_button("changes.csv", file, "changes.csv", key=f"{key} file", on_click="ignore")


def _by_degree(degrees: pd.Series) -> tuple[pd.Index, list[str], pd.Series]:
    texts = [f"{count:,} link{'s' * int(count != 1)}" for count in degrees[:_LISTED]]
    return degrees.index, texts, degrees / max(1, *degrees[:1], 0)


def _chosen(tab: TabState, whole: Loaded) -> int | None:
    return picking.selected_row(tab.view.selection, whole)


def trails(
    tab: TabState,
    whole: Loaded,
    maps: Sequence[tuple[str, Member, np.ndarray]],
    movements: Sequence[Movement],
) -> Figure:
    """Each node's way through the aligned maps. Those who moved most are named, room allowing."""
    places = np.full((whole.graph.n_nodes, len(maps), 2), np.nan)
    for number, (_, member, coords) in enumerate(maps):
        places[member.rows, number] = coords
    seen = ~np.isnan(places[:, :, 0])
    travelling = np.flatnonzero(seen.sum(axis=1) > 1)
    by_degree = travelling[np.argsort(-whole.graph.degrees[travelling], kind="stable")]
    # Each step names its own leaders, in turn.
    leaders = pd.concat(pd.Series(each.moved.index[:_NAMED_TRAILS]) for each in movements)
    chosen = [row for row in [_chosen(tab, whole)] if row is not None]
    ends = places[np.arange(len(seen)), len(maps) - 1 - seen[:, ::-1].argmax(axis=1)]
    room = _ROOM_FOR_A_NAME * np.ptp(places[seen], axis=0).max()
    named: list[int] = []
    for row in dict.fromkeys([*chosen, *leaders.sort_index(kind="stable")]):
        if seen[row].any() and (abs(ends[named] - ends[row]) > room).any(axis=1).all():
            named = [*named, row][:_NAMED_TRAILS]

    def trace(row: int, colour: str, is_named: bool) -> dict[str, Any]:
        x, y = places[row, seen[row]].round(3).T.tolist()
        name = plain(whole.graph.names[row][:40])
        size = 11 if is_named else 6
        return {
            "x": x,
            "y": y,
            "mode": "lines+markers" + "+text" * is_named,
            "line": {"color": colour, "width": 3 if [row] == chosen else 1.8 if is_named else 0.8},
            "marker": {
                "symbol": ["circle"] + ["arrow"] * (len(x) - 1),
                "size": [size / 2] + [size] * (len(x) - 1),
                "angleref": "previous",
            },
            "text": [""] * (len(x) - 1) + [name],
            "textposition": "top center",
            "cliponaxis": False,
            "hovertext": [
                f"{name}<br>{plain(maps[at][0])}" for at in np.flatnonzero(seen[row]).tolist()
            ],
            "hoverinfo": "text",
            "customdata": [int(row)] * len(x),
        }

    faint = [row for row in by_degree[:_FAINT_TRAILS] if row not in named]
    return {
        "data": [
            *(trace(row, "rgba(138, 143, 156, 0.45)", False) for row in faint),
            *(trace(row, PALETTE[at % len(PALETTE)], True) for at, row in enumerate(named)),
        ],
        "layout": {
            "margin": {"l": 40, "r": 40, "t": 20, "b": 10},
            "xaxis": {"visible": False},
            "yaxis": {"visible": False, "scaleanchor": "x"},
            "showlegend": False,
            "uirevision": "trails",
        },
    }


def trails_caption() -> None:
    caption(
        f"The named nodes changed most, and up to {_FAINT_TRAILS} well-linked ones are grey. A "
        "map may put a whole cluster elsewhere by chance, so trust the lists over a trail's length."
    )
