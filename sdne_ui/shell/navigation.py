"""The pages, their style, and the address that holds each one's view."""

from collections.abc import Callable
from pathlib import Path
from time import time_ns
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from sdne_core.figures.term_colours import term_style
from sdne_ui.components import mount
from sdne_ui.components.served import STATIC
from sdne_ui.shell.session import COOKIE, current_tab, pool
from sdne_ui.state.address import Address
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import View

# Pages of one group show the same view, so the links between them carry its address along.
PAGES = {
    "explore": "graph",
    "compare": "graph",
    "sweep": "graph",
    "evaluate": "graph",
    "hypergraphs": "hypergraphs",
    "data": "data",
    "learn": "learn",
}
_HOME = next(iter(PAGES))
_FOLDER, _PAGE, _WRITTEN, _DESTINATION = "pages folder", "page", "view written", "destination"
_READ = "view read"


def run_app(folder: Path) -> None:
    pool()  # First of all, so that the workers warm up while the page loads.
    st.session_state[_FOLDER] = folder
    st.set_page_config("SDNE Explorer", str(STATIC / "icon.svg"), layout="wide")
    # The home page has no path of its own, but people will try /explore.
    alias = st.Page(
        lambda: st.switch_page(_page(_HOME), query_params=dict(st.query_params)),
        url_path=_HOME,
        visibility="hidden",
    )
    page = st.navigation([*map(_page, PAGES), alias], position="top")
    st.logo(str(STATIC / "logo.svg"), size="medium")
    st.html(f"<style>{term_style()}{mount.page_style()}</style>")
    page.run()


def open_page(
    file: str, address: Callable[[TabState], Address] = TabState.usual_address
) -> TabState:
    """The tab, with the view of this page's address. Every page starts with it."""
    if _FOLDER not in st.session_state:
        # Streamlit runs a page without app.py if a link to it is the server's first request.
        run_app(Path(file).parent)
        st.stop()
    tab, context = current_tab(), get_script_run_ctx()
    # Other reruns may still carry an address from before the latest change, so they are not read.
    arrived = st.session_state.get(_PAGE) != file or (context and context.is_history_navigation)
    # Another tab may have removed the graph.
    shown = () if arrived else (tab.view.run, *tab.view.compared)
    if arrived or not all(tab.visitor.has_graph(run.graph) for run in shown):
        tab.hold("preparing", {})
        tab.visit(address(tab), st.query_params.to_dict())
        st.session_state.update({_PAGE: file, _WRITTEN: tab.view, _DESTINATION: None})
        st.session_state[_READ] = tab.view
    elif tab.view != st.session_state[_READ]:
        # An interrupted run's message may have been dropped. The browser ignores a repeat.
        st.session_state[_WRITTEN] = None
    write_address()
    with st.container(key="unseen"):
        mount.page(
            cookie=f"{COOKIE}={tab.visitor.token}",
            groups={_path(name): group for name, group in PAGES.items()},
            destination=st.session_state.get(_DESTINATION),
            shown={"path": _path(Path(file).stem), "query": st.query_params.to_dict()},
            run=str(time_ns()),
        )
    return tab


def write_address() -> None:
    """Each change of the view becomes one entry in the browser's history."""
    tab = current_tab()
    if tab.view != st.session_state[_WRITTEN]:
        st.query_params.from_dict(tab.address.write(tab.view))
        st.session_state[_WRITTEN] = tab.view


def go_to(page: str, view: View) -> None:
    """The browser goes there itself, since st.switch_page would leave two entries for Back."""
    query = urlencode(current_tab().usual_address().write(view))
    st.session_state[_DESTINATION] = {"path": _path(page), "query": query, "id": str(time_ns())}
    st.rerun()


def explore(view: View) -> None:
    go_to("hypergraphs" if view.run.method.scores_hyperedges else _HOME, view)


def _path(name: str) -> str:
    return "" if name == _HOME else name


def _page(name: str) -> st.Page:
    script = st.session_state[_FOLDER] / f"{name}.py"
    return st.Page(
        script, title=name.title(), default=name == _HOME, url_path=_path(name) or "home"
    )
