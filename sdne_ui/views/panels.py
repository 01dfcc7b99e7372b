"""The panels beside the map that every model has: its losses, a node, and a region."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from sdne_core.graph import cell_text
from sdne_core.io.writers.tables import node_table, table_bytes
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Inspect, Loaded, NodeView, Request
from sdne_ui.components.mount import chart
from sdne_ui.controls import controlled
from sdne_ui.desk import Desk
from sdne_ui.figures.curves import loss_curves
from sdne_ui.live import show_failure
from sdne_ui.scenery import Scenery
from sdne_ui.text import caption, heading
from sdne_ui.views.picking import label_of, listing, neighbours_of, search_box

_LISTED = 10


@dataclass
class Panel:
    """A panel says which jobs it `wants`, and finds them in `jobs` when it is drawn."""

    desk: Desk
    loaded: Loaded
    scenery: Scenery
    jobs: dict[Request, Job] = field(default_factory=dict)
    shows_links = False

    def wants(self) -> dict[Any, Lane]:
        return {}

    def map_marks(self) -> dict[str, Any] | None:
        """What the map shows for this panel, in place of the picked node or region."""
        return None

    def takes_click(self, rows: np.ndarray) -> bool:
        """Whether a click on the map is for this panel, which then stays open."""
        return False

    def draw(self) -> None:
        raise NotImplementedError

    def result(self, request: Request) -> Any:
        """The job's result, or None after saying why not."""
        job = self.jobs.get(request)
        if job and job.error:
            show_failure(job, "panel")
        elif not (job and job.done):
            caption("Working…" if job else "This appears when training has finished.")
        return job.result if job else None


class Losses(Panel):
    def draw(self) -> None:
        follower = self.desk.follower
        weighted = st.session_state.get("weighted", False)
        changes = getattr(self.desk.settings, "changes", ())
        figure = loss_curves(follower.steps, follower.previous.steps, weighted, changes)
        chart("losses", figure, "calc(100vh - 285px)")
        text = (
            "Show each term times its weight. Only unweighted terms compare between runs. The "
            "faint curves are the previous run's."
        )
        st.toggle("Weighted", key="weighted", help=text, persist_state="session")


class Node(Panel):
    def wants(self) -> dict[Any, Lane]:
        follower, row = self.desk.follower, self.desk.picked.node
        return (
            {Inspect(follower.train, row): Lane.LIVE} if row is not None and follower.at_end else {}
        )

    def draw(self) -> None:
        picked, loaded = self.desk.picked, self.loaded
        search_box(loaded, f"search-{self.desk.hyper}", self._found)
        row = picked.node
        if row is None:
            caption("Search for a node, or click one on the map.")
            return
        if len(picked.stack) > 1:
            controlled(
                st.selectbox,
                f"{len(picked.stack)} nodes found",
                "stack",
                row,
                partial(setattr, picked, "node"),
                options=picked.stack,
                format_func=partial(label_of, loaded),
            )
        graph = loaded.graph
        facts = [f"degree {graph.degrees[row]}"]
        if graph.class_column:
            facts.insert(0, cell_text(graph.nodes[graph.class_column].iloc[row]))
        heading(label_of(loaded, row), " · ".join(filter(None, facts)))
        view: NodeView | None = self.result(Inspect(self.desk.follower.train, row))
        if view:
            self._neighbours(row, view)
            self._decoded(view)

    def _found(self, rows: list[int]) -> None:
        picked = self.desk.picked
        picked.node, picked.stack, picked.region = rows[0], rows, None

    def _neighbours(self, row: int, view: NodeView) -> None:
        names, nearest = self.loaded.graph.names, view.nearest
        linked = neighbours_of(self.loaded, row)
        both = np.isin(linked, nearest["row"])
        order = np.argsort(~both, kind="stable")[:_LISTED]
        more = f" ({_LISTED} of {len(linked)})" if len(linked) > _LISTED else ""
        left = listing(f"Linked{more}", [names[r] for r in linked[order]], marked=both[order])
        cosines = [f"{cosine:.2f}" for cosine in nearest["cosine"]]
        right = listing(
            "Nearest vectors", [names[r] for r in nearest["row"]], cosines, nearest["linked"]
        )
        st.html(f'<div class="pair">{left}{right}</div>')
        caption("Bold nodes are in both lists. Numbers are cosines in the full embedding.")

    def _decoded(self, view: NodeView) -> None:
        if view.decoded is None:
            return
        names, sides = self.loaded.graph.names, []
        is_link = view.decoded["true"] > 0
        for title, rows in (
            ("Its links", view.decoded[is_link]),
            ("Not linked", view.decoded[~is_link]),
        ):
            values = [
                f"{true:.2g} → {out:.2f}"
                for true, out in zip(rows["true"], rows["reconstructed"], strict=True)
            ]
            sides.append(
                listing(title, [names[r] for r in rows["row"]], values, bars=rows["reconstructed"])
            )
        heading("Adjacency row", "true → reconstructed")
        st.html(f'<div class="pair">{"".join(sides)}</div>')


class Region(Panel):
    def draw(self) -> None:
        show_region(self.loaded, self.desk.picked.region)


def show_region(loaded: Loaded, rows: np.ndarray | None) -> None:
    if rows is None:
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
