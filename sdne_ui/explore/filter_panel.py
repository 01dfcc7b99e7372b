"""The panel that filters the map, from a histogram or a list of any column's values."""

from functools import lru_cache, partial

import numpy as np
import streamlit as st

from sdne_core.figures.column import Column, number_text
from sdne_core.figures.scene import filter_text
from sdne_core.figures.style import Filter
from sdne_ui.components.controls import choice
from sdne_ui.components.mount import Pick, pick_list
from sdne_ui.components.text import caption
from sdne_ui.explore.panels import Panel, below_cards, nodes_download
from sdne_ui.state.style import filters_text

_BINS = 30
_MOST_VALUES = 1000


class Filters(Panel):
    title = "Filter"

    def draw(self) -> None:
        columns, titles = self.choices.columns(self.shown.layout), self.choices.titles
        filters = {each.column: each for each in columns.style.filters}
        key = next(
            k for k in (self.selection.filtering, *filters, columns.style.colour) if k in titles
        )
        assert key
        choose = lambda key: self.tab.edit("selection", filtering=key)  # noqa: E731
        titled = {each: f"Filter by: {title}" for each, title in titles.items()}
        choice(
            st.selectbox,
            "Filter by",
            "filtering",
            titled,
            key,
            choose,
            label_visibility="collapsed",
        )
        if (column := columns.get(key)) is None:
            caption("This column appears when the run is finished.")
        elif column.is_numeric:
            self._histogram(column, filters.get(key, Filter(key)))
        else:
            self._values(column, filters.get(key, Filter(key)), 175 + 30 * len(filters))
        known = [
            (column, each) for each in filters.values() if (column := columns.get(each.column))
        ]
        if (passing := columns.passing()) is None:
            caption("Nodes that do not pass are dimmed. Or Shift-drag a lasso on the map.")
            return
        lines = [Pick(each.column, filter_text(column, each), "Remove") for column, each in known]
        pick_list("filters", lines, lambda column: self._set(Filter(column)))
        nodes_download(self.loaded, np.flatnonzero(passing), "filtered.csv")

    def _values(self, column: Column, chosen: Filter, room: int) -> None:
        def toggle(name: str) -> None:
            self._set(Filter(chosen.column, tuple(sorted(set(chosen.values) ^ {name}))))

        names, sizes = column.labels.names, column.labels.sizes
        top = [code for code in np.argsort(-sizes, kind="stable")[:_MOST_VALUES] if sizes[code]]
        lines = [
            Pick(
                names[c],
                names[c],
                f"{sizes[c]:,}",
                sizes[c] / sizes[top[0]],
                names[c] in chosen.values,
            )
            for c in top
        ]
        pick_list("values", lines, toggle, below_cards(less=room), searchable=len(lines) > 12)
        if len(names) > _MOST_VALUES:
            caption(f"These are the commonest {_MOST_VALUES:,} of {len(names):,} values.")

    def _histogram(self, column: Column, chosen: Filter) -> None:
        edges, counts = _bins(column)
        inside = (edges[1:] > chosen.low) & (edges[:-1] < chosen.high)
        bars = "".join(
            f'<i class="{"on" * bool(on)}" style="height:{height:.0%}"></i>'
            for on, height in zip(inside, np.sqrt(counts / max(counts.max(), 1)), strict=True)
        )
        st.html(f'<div class="histogram">{bars}</div>')
        ends = [
            int(np.abs(edges - np.clip(end, *edges[[0, -1]])).argmin())
            for end in (chosen.low, chosen.high)
        ]
        titles = dict(enumerate(map(number_text, edges)))
        change = partial(self._set_range, chosen.column, edges)
        choice(
            st.select_slider, "Range", "range", titles, ends, change, label_visibility="collapsed"
        )

    def _set_range(self, key: str, edges: np.ndarray, ends: list[int]) -> None:
        limits = [-np.inf, *edges[1:-1].tolist(), np.inf]
        self._set(
            Filter(
                key,
                (),
                min(limits[ends[0]], edges[-1].item()),
                max(limits[ends[1]], edges[0].item()),
            )
        )

    def _set(self, changed: Filter) -> None:
        """A filter that asks for nothing is dropped."""
        filters = {each.column: each for each in (*self.choices.style.filters, changed)}
        kept = [each for each in filters.values() if each != Filter(each.column)]
        self.tab.edit("selection", filters=filters_text(kept), node="")


@lru_cache(8)
def _bins(column: Column) -> tuple[np.ndarray, np.ndarray]:
    """The edges are rounded as they are written, so that a filter is just what it says."""
    low, high = column.ends
    if column.logarithmic:
        edges = np.expm1(np.linspace(np.log1p(low), np.log1p(high), _BINS + 1))
    else:
        edges = np.linspace(low, high, _BINS + 1)
    known = column.numbers[~np.isnan(column.numbers)]
    digits = 0 if not (known % 1).any() else 1 - int(np.floor(np.log10(np.diff(edges).min() or 1)))
    inner = np.unique(edges[1:-1].round(digits))
    edges = np.array([low, *inner[(inner > low) & (inner < high)], high])
    return edges, np.histogram(known, edges)[0]
