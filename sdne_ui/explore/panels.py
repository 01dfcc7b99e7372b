"""The panels beside the map that every method has: its losses, a node, and a region."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.figures.curves import Figure, loss_curves
from sdne_core.figures.scene import neighbours_of
from sdne_core.figures.style import Marks
from sdne_core.graph import cell_text
from sdne_core.io.writers.tables import node_table, table_bytes
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Inspect, Loaded, NodeView, Request, Train
from sdne_core.models.steps import Step
from sdne_core.settings.declaration import Method
from sdne_ui.components.controls import setting_control
from sdne_ui.components.mount import Pick, chart, pick_list
from sdne_ui.components.text import caption, heading, listing
from sdne_ui.explore import picking
from sdne_ui.explore.arcs import show_arcs
from sdne_ui.explore.map_choices import MapChoices, display_control
from sdne_ui.explore.picking import label_of
from sdne_ui.shell.live import show_failure, waiting_text
from sdne_ui.state.choices import Selection, pack_rows, unpack_rows
from sdne_ui.state.results import Jobs, Results, result
from sdne_ui.state.style import lasso_marks, list_text, regions_of
from sdne_ui.state.tab import TabState
from sdne_ui.state.tracker import Snapshot

ASK, NETWORK = "Ask", "Network"
_LISTED = 10


def below_cards(share: float = 1, less: int = 0) -> str:
    """A CSS height: a share of the room that the window has under the cards, less some pixels."""
    return f"calc({share} * var(--room) - {less}px)"


@dataclass
class Panel:
    """A panel says which jobs it `wants`, and finds them in `jobs` when it is drawn.

    Panels of one `group` share a tab, which has the group's name.
    """

    title: ClassVar[str]
    group: ClassVar[str] = ""

    tab: TabState
    loaded: Loaded
    train: Train
    choices: MapChoices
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

    def wants(self) -> dict[Any, Lane | None]:
        return {}

    def marks(self) -> Marks:
        return lasso_marks(self.selection, self.loaded.graph)

    def map_extras(self) -> dict[str, Any]:
        """Data that only the page's map shows."""
        return {}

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

    @cached_property
    def run(self) -> Results:
        return self.tab.results(self.tab.view.run, self.loaded)

    def wants(self) -> dict[Any, Lane | None]:
        """Idle workers find a short run's scores along the epochs. A long one's are on request."""
        asked = self.run.asked and self.shown.layout is not None
        return dict.fromkeys(self.run.learning, Lane.LONG if asked else None)

    def draw(self) -> None:
        run, display = self.run, self.tab.view.display
        figure = self.figure(run, self.shown.steps, self.shown.previous_steps, self.jobs)
        chart("losses", figure, below_cards(less=90), role="losses", run=run.draw.key)
        with st.container(horizontal=True):
            display_control(self.tab, "weighted")
            if run.hidden and (run.cost.is_long or display.second_fit):
                display_control(self.tab, "second_fit")

    def figure(self, run: Results, steps: list[Step], previous: list[Step], jobs: Jobs) -> Figure:
        learning: dict[str, dict[int, float]] | None = None
        if run.learning and (run.asked or not run.cost.is_long):
            learning = {"hidden_link_map": {}, "decoder_map": {}} | (
                result(jobs, run.learning[0]) or {}
            )
        changes = run.train.settings.values().get("changes", ())
        return loss_curves(steps, previous, self.tab.view.display.weighted, changes, learning)


class Node(Panel):
    title, group = "Node", "Find"

    def wants(self) -> dict[Any, Lane | None]:
        row = picking.selected_row(self.selection, self.loaded)
        return (
            {Inspect(self.train, row): Lane.LIVE} if row is not None and self.shown.at_end else {}
        )

    def draw(self) -> None:
        loaded, graph = self.loaded, self.loaded.graph
        row = picking.selected_row(self.selection, loaded)
        self._finder(row)
        if row is None:
            if self._pins:
                pins = [Pick(str(each), label_of(loaded, each), "Unpin") for each in self._pins]
                pick_list("pins", pins, lambda key: self._pin(int(key)))
            return
        facts = [f"degree {graph.degrees[row]}"]
        if graph.class_column:
            facts.insert(0, cell_text(graph.nodes[graph.class_column].iloc[row]))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            heading(label_of(loaded, row), " · ".join(filter(None, facts)))
            label = "Unpin" if row in self._pins else "Pin"
            st.button(
                label,
                type="tertiary",
                on_click=self._pin,
                args=[row],
                help="A pinned node keeps its name on the map.",
            )
        if self.choices.style.arrows:
            show_arcs(graph, row)
        view: NodeView | None = self.result(Inspect(self.train, row))
        if view:
            self._neighbours(row, view)
            self._all_links(row, view)
            self._decoded(view)

    @property
    def _pins(self) -> list[int]:
        return unpack_rows(self.selection.pins, self.loaded.graph.n_nodes).tolist()

    def _pin(self, row: int) -> None:
        self.tab.edit("selection", pins=pack_rows(set(self._pins) ^ {row}))

    def _finder(self, row: int | None) -> None:
        selection, loaded = self.selection, self.loaded

        def search(text: str) -> None:
            first = next(iter(picking.match_titles(loaded, text)), None)
            picking.select(self.tab, loaded, first, search=text, stack="")

        picking.search_box("search", selection.search, search)
        if selection.search.strip():
            titles = picking.match_titles(loaded, selection.search)
            text = picking.matches_text(len(picking.found_rows(loaded, selection.search)))
        else:
            rows = unpack_rows(selection.stack, loaded.graph.n_nodes).tolist()
            titles = {each: label_of(loaded, each) for each in rows}
            text = f"{len(rows):,} nodes at this point" if rows else ""
        if len(titles) > 1:
            caption(text)
            lines = [
                Pick(str(each), title, "", marked=each == row) for each, title in titles.items()
            ]
            pick_list(
                "found", lines, lambda key: picking.select(self.tab, loaded, int(key)), "92px"
            )
        elif row is None:
            caption(text or "Search for a node, or click one on the map.")

    def _neighbours(self, row: int, view: NodeView) -> None:
        names, nearest = self.loaded.graph.names, view.nearest
        linked = neighbours_of(self.loaded.graph, row)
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
        rows, named = picking.region_rows(self.selection, self.loaded), regions_of(self.selection)
        if len(rows):
            with (
                st.form("name-region", clear_on_submit=True, border=False),
                st.container(horizontal=True, wrap=False),
            ):
                st.text_input(
                    "Name",
                    key="region-name",
                    max_chars=60,
                    placeholder="Name this region",
                    label_visibility="collapsed",
                )
                st.form_submit_button("Keep", on_click=self._keep)
        if named:
            pick_list(
                "regions", [Pick(name, name, "Remove") for name in named], self._remove, "92px"
            )
        show_region(self.loaded, rows)

    def _keep(self) -> None:
        if name := st.session_state["region-name"].strip():
            named = regions_of(self.selection) | {name: self.selection.region}
            self.tab.edit("selection", regions=list_text(named.items()), region="")
            self.choices.colour_by("region")

    def _remove(self, name: str) -> None:
        kept = [pair for pair in regions_of(self.selection).items() if pair[0] != name]
        self.tab.edit("selection", regions=list_text(kept))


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
    nodes_download(loaded, rows, "region.csv")
    st.dataframe(_nodes_table(loaded, rows[:1000]).map(cell_text), hide_index=True, height=220)


def nodes_download(loaded: Loaded, rows: np.ndarray, name: str) -> None:
    def make() -> bytes:
        return table_bytes(_nodes_table(loaded, rows))

    st.download_button(f"Download these {len(rows):,} nodes", make, name, on_click="ignore")


def _nodes_table(loaded: Loaded, rows: np.ndarray) -> pd.DataFrame:
    return node_table(loaded.graph, degree=loaded.graph.degrees).iloc[rows]
