"""The sidebar: which graph, and with which settings."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import streamlit as st

from sdne_core.datasets import DATASETS
from sdne_core.jobs.requests import Loaded
from sdne_core.settings.sdne import PRESET_TITLES, PRESETS, SLIDERS
from sdne_ui.controls import controlled, setting_control
from sdne_ui.desk import Desk
from sdne_ui.live import wait_for
from sdne_ui.server import ask
from sdne_ui.text import bullets, caption, notice

_TERMS = {
    "alpha": ("first", "α · pull linked nodes together"),
    "beta": ("second", "β · cost of a missed link"),
    "nu": ("decay", "ν · weight decay"),
}
_DHNE_SLIDERS = ("alpha", "negatives", "dimension")


def pick_graph(desk: Desk) -> None:
    choices = desk.choices

    def title(key: str) -> str:
        if key not in DATASETS:
            same = [other for other in choices if choices[other].name == choices[key].name]
            return f"{choices[key].name} (yours{f', {same.index(key) + 1}' * (len(same) > 1)})"
        card = DATASETS[key]
        return (
            card.title
            if card.is_available()
            else f"{card.title} ⤓ {card.download_bytes / 1e6:.1f} MB"
        )

    titles = {key: title(key) for key in choices}
    with st.sidebar:
        controlled(
            st.selectbox,
            "Hypergraph" if desk.hyper else "Graph",
            f"dataset-{desk.hyper}",
            desk.dataset,
            desk.choose,
            options=list(choices),
            format_func=titles.get,
            help="⤓ marks what is downloaded on first use. Add your own on the Data page.",
        )
        if desk.generator:
            with st.expander("Generator"):
                controls(desk, "generator", desk.generator.specs())


def open_graph(desk: Desk, about: Any = None) -> Loaded:
    """The desk's graph. Until it is there, the page shows why not and stops."""
    with st.container():
        for problem in desk.problems:
            notice(problem, "warning")
    job = ask(f"load {desk.hyper}", desk.load)
    if not wait_for(job, "Loading the graph…"):
        st.stop()
    with about or st.sidebar:
        _about(desk, job.result)
    return job.result


def pick_and_open_graph(desk: Desk) -> Loaded:
    """For a page whose own controls can wait for the graph."""
    pick_graph(desk)
    desk.write_url()
    return open_graph(desk)


def _about(desk: Desk, loaded: Loaded) -> None:
    graph: Any = loaded.graph
    links = f"{len(graph.hyperedges):,} hyperedges" if desk.hyper else f"{graph.n_edges:,} links"
    with st.popover(f"{graph.n_nodes:,} nodes · {links}", type="tertiary", key="about"):
        lines = []
        if card := DATASETS.get(desk.dataset):
            lines = [
                f"Nodes: {card.nodes}",
                f"Links: {card.links}",
                f"Labels: {card.labels or 'none'}",
            ]
            lines.append(f"Credit: {card.credit}")
        bullets([*lines, *graph.notes] or ["Read with nothing to report."])


def controls(desk: Desk, group: str, names: Iterable[str]) -> None:
    for name in names:
        control(desk, group, name)


def control(desk: Desk, group: str, name: str, label: str = "") -> None:
    spec = getattr(desk, group).specs()[name]
    key = f"{group}-{name}-{desk.hyper}"
    setting_control(spec, key, desk.current(group, name), partial(desk.change, group, name), label)


def sdne_controls(desk: Desk) -> None:
    with st.sidebar:
        for name, (term, label) in _TERMS.items():
            with st.container(key=f"term-{term}"):
                control(desk, "settings", name, label)
        objective(*(desk.current("settings", name) for name in SLIDERS))
        controlled(
            st.segmented_control,
            "Preset",
            "preset",
            next((name for name, preset in PRESETS.items() if preset == desk.settings), None),
            desk.use_preset,
            options=list(PRESETS),
            format_func=PRESET_TITLES.get,
            help="Links is for predicting missing links. Paper is the network as published.",
            width="stretch",
        )
        _advanced(desk, (*SLIDERS, "changes"))


def objective(alpha: float, beta: float, nu: float) -> None:
    st.html(
        '<div class="formula">L = <span class="second">L<sub>2nd</sub>(β = '
        f"<b>{beta:g}</b>)</span> + "
        f'<span class="first"><b>{alpha:g}</b>·L<sub>1st</sub></span> + '
        f'<span class="decay"><b>{nu:g}</b>·L<sub>reg</sub></span></div>'
    )


def dhne_controls(desk: Desk) -> None:
    with st.sidebar:
        with st.container(key="term-second"):
            control(desk, "settings", "alpha", "α · reconstruct the neighbours")
        controls(desk, "settings", _DHNE_SLIDERS[1:])
        st.html(
            '<div class="formula">L = <span class="first">L<sub>1</sub></span> + '
            f'<span class="second"><b>{desk.settings.alpha:g}</b>·L<sub>2</sub></span></div>'
        )
        _advanced(desk, _DHNE_SLIDERS)


def _advanced(desk: Desk, elsewhere: Iterable[str]) -> None:
    with st.expander("Advanced", key=f"advanced-{desk.hyper}", on_change="rerun"):
        if not st.session_state[f"advanced-{desk.hyper}"]:
            return
        last = ("random_state", "device")
        names = [name for name in desk.settings.specs() if name not in (*elsewhere, *last)]
        controls(desk, "settings", [*names, *last])
        if not desk.hyper:
            caption("Layers, dimension and depth combine: the last two reshape the first.")
