"""The panels beside the map that every method has: its losses, a node, and a region."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.graph import cell_text
from sdne_core.io.writers.tables import node_table, table_bytes
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Inspect, Loaded, NodeView, Request, Train
from sdne_core.settings.declaration import Method
from sdne_ui.components.controls import choice, setting_control
from sdne_ui.components.curves import loss_curves
from sdne_ui.components.mount import chart
from sdne_ui.components.text import caption, heading, listing
from sdne_ui.explore import picking
from sdne_ui.explore.picking import label_of
from sdne_ui.scenery import Scenery
from sdne_ui.shell.live import show_failure, waiting_text
from sdne_ui.state.choices import Display, Selection, unpack_rows
from sdne_ui.state.results import Jobs
from sdne_ui.state.tab import TabState
from sdne_ui.state.tracker import Snapshot

_LISTED = 10


def below_cards(share: float = 1, less: int = 0) -> str:
    """A CSS height: a share of the room that the window has under the cards, less some pixels."""
    return f"calc({share} * var(--room) - {less}px)"


@dataclass
class Panel:
    """A panel says which jobs it `wants`, and finds them in `jobs` when it is drawn."""

    title: ClassVar[str]
    shows_links: ClassVar[bool] = False

    tab: TabState
    loaded: Loaded
    train: Train
    scenery: Scenery
    jobs: Jobs = field(default_factory=dict)

    @classmethod
    def suits(cls, method: Method, loaded: Loaded) -> bool:
        return True

    @property
    def shown(self) -> Snapshot:
        return self.tab.tracker.shown

    @property
    def selection(self) -> Selection:
        return self.tab.view.selection

    def wants(self) -> dict[Any, Lane]:
        return {}

    def map_marks(self) -> dict[str, Any]:
        return picking.marks(self.selection, self.loaded)

    def takes_click(self, rows: list[int]) -> bool:
        """Whether a click on the map is for this panel, which then stays open."""
        return False

    def draw(self) -> None:
        raise NotImplementedError

    def result(self, request: Request) -> Any:
        """The job's result, or None after saying why not."""
        job = self.jobs.get(request)
        if job and job.error:
            show_failure(job, f"panel {request.key}")
        elif not job:
            caption("This is for the finished run, and appears at its last step.")
        elif not job.done:
            caption(waiting_text(job, "Working…"))
        return job.result if job else None


class Losses(Panel):
    title = "Losses"

    @classmethod
    def suits(cls, method: Method, loaded: Loaded) -> bool:
        return bool(method.terms)

    def draw(self) -> None:
        weighted = self.tab.view.display.weighted
        changes = self.train.settings.values().get("changes", ())
        figure = loss_curves(self.shown.steps, self.shown.previous_steps, weighted, changes)
        chart("losses", figure, below_cards(less=90))
        setting_control(
            Display.specs()["weighted"],
            "weighted",
            weighted,
            lambda on: self.tab.edit("display", weighted=on),
        )


class Node(Panel):
    title = "Node"

    def wants(self) -> dict[Any, Lane]:
        row = picking.selected_row(self.selection, self.loaded)
        return (
            {Inspect(self.train, row): Lane.LIVE} if row is not None and self.shown.at_end else {}
        )

    def draw(self) -> None:
        loaded, graph = self.loaded, self.loaded.graph
        row = picking.selected_row(self.selection, loaded)
        self._finder(row)
        if row is None:
            return
        facts = [f"degree {graph.degrees[row]}"]
        if graph.class_column:
            facts.insert(0, cell_text(graph.nodes[graph.class_column].iloc[row]))
        heading(label_of(loaded, row), " · ".join(filter(None, facts)))
        view: NodeView | None = self.result(Inspect(self.train, row))
        if view:
            self._neighbours(row, view)
            self._all_links(row, view)
            self._decoded(view)

    def _finder(self, row: int | None) -> None:
        selection, loaded = self.selection, self.loaded

        def search(text: str) -> None:
            first = next(iter(picking.find_nodes(loaded, text)), None)
            picking.select(self.tab, loaded, first, search=text, stack="")

        picking.search_box("search", selection.search, search)
        if selection.search.strip():
            rows = picking.find_nodes(loaded, selection.search)
            text, rows = picking.matches_text(len(rows)), rows[: picking.MOST_MATCHES]
        else:
            rows = unpack_rows(selection.stack, loaded.graph.n_nodes).tolist()
            text = f"{len(rows):,} nodes at this point" if rows else ""
        if len(rows) > 1:
            titles = {each: label_of(loaded, each) for each in rows}
            choice(
                st.selectbox, text, "found", titles, row, partial(picking.select, self.tab, loaded)
            )
        elif row is None:
            caption(text or "Search for a node, or click one on the map.")

    def _neighbours(self, row: int, view: NodeView) -> None:
        names, nearest = self.loaded.graph.names, view.nearest
        linked = picking.neighbours_of(self.loaded, row)
        both = np.isin(linked, nearest["row"])
        order = np.argsort(~both, kind="stable")[:_LISTED]
        title = f"Linked{_some_of(len(linked))}"
        left = listing(title, [names[r] for r in linked[order]], marked=both[order])
        cosines = [f"{cosine:.2f}" for cosine in nearest["cosine"]]
        right = listing(
            "Nearest vectors", [names[r] for r in nearest["row"]], cosines, nearest["linked"]
        )
        st.html(f'<div class="pair">{left}{right}</div>')
        caption("Bold nodes are in both lists. Numbers are cosines in the full embedding.")

    def _all_links(self, row: int, view: NodeView) -> None:
        links = self.loaded.graph.adjacency[row]
        if links.nnz <= _LISTED:
            return
        spec, wanted = Selection.specs()["all_links"], self.selection.all_links
        setting_control(
            spec, "all-links", wanted, lambda on: self.tab.edit("selection", all_links=on)
        )
        if wanted:
            table = pd.DataFrame({"weight": links.data}, links.indices)
            table.insert(0, "node", [label_of(self.loaded, other) for other in links.indices])
            if view.decoded is not None:
                table["reconstructed"] = view.decoded.set_index("row")["reconstructed"]
            st.dataframe(table.round(3), hide_index=True, height=250)

    def _decoded(self, view: NodeView) -> None:
        if view.decoded is None:
            return
        names, sides = self.loaded.graph.names, []
        links, others = (view.decoded[(view.decoded["true"] > 0) == side] for side in (True, False))
        # Of a hub's many links, an even spread from the best reconstructed to the worst.
        spread = links.iloc[np.linspace(0, len(links) - 1, min(len(links), _LISTED), dtype=int)]
        for title, rows in ((f"Its links{_some_of(len(links))}", spread), ("Not linked", others)):
            values = [
                f"{true:.2g} → {out:.2f}"
                for true, out in zip(rows["true"], rows["reconstructed"], strict=True)
            ]
            sides.append(
                listing(title, [names[r] for r in rows["row"]], values, bars=rows["reconstructed"])
            )
        heading("Adjacency row", "true → reconstructed")
        st.html(f'<div class="pair">{"".join(sides)}</div>')


def _some_of(count: int) -> str:
    return f" ({_LISTED} of {count:,})" * (count > _LISTED)


class Region(Panel):
    title = "Region"

    def draw(self) -> None:
        show_region(self.loaded, picking.region_rows(self.selection, self.loaded))


def show_region(loaded: Loaded, rows: np.ndarray) -> None:
    if not len(rows):
        caption("Hold Shift and drag around some nodes, or use the lasso in the map's corner.")
        return
    graph = loaded.graph
    heading(f"{len(rows):,} nodes", f"{graph.adjacency[rows][:, rows].nnz // 2:,} links among them")
    if labels := graph.labels:
        counts = labels.membership[rows].getnnz(axis=0)
        top = [code for code in np.argsort(-counts, kind="stable")[:6] if counts[code]]
        shares = counts[top] / len(rows)
        values = [
            f"{counts[code]:,} ({share:.0%})" for code, share in zip(top, shares, strict=True)
        ]
        st.html(listing("Label mix", [labels.names[code] for code in top], values, bars=shares))
    table = node_table(graph, degree=graph.degrees).iloc[rows]
    st.download_button(
        "Download these nodes", partial(table_bytes, table), "region.csv", on_click="ignore"
    )
    st.dataframe(table[:1000].map(cell_text), hide_index=True, height=220)
