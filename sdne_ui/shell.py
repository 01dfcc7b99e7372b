"""What surrounds every page: navigation, style, and the visitor's cookie."""

from pathlib import Path

import streamlit as st

from sdne_ui.components import mount as components
from sdne_ui.server import COOKIE, pool, visitor
from sdne_ui.theme import TERM_COLOURS

PAGES = ("explore", "compare", "sweep", "evaluate", "hypergraphs", "data", "learn")
_IN_APP = "pages folder"


def run_app(folder: Path) -> None:
    pool()  # First of all, so that the workers warm up while the page loads.
    st.session_state[_IN_APP] = folder
    st.set_page_config("SDNE Explorer", str(components.STATIC / "icon.svg"), layout="wide")
    # The home page has no path of its own, but people will try /explore.
    alias = st.Page(
        lambda: go_to(PAGES[0], dict(st.query_params)), url_path=PAGES[0], visibility="hidden"
    )
    page = st.navigation([*map(_page, PAGES), alias], position="top")
    st.logo(str(components.STATIC / "logo.svg"), size="medium")
    colours = "".join(f"--{term}:{colour};" for term, colour in TERM_COLOURS.items())
    st.html(f"<style>:root{{{colours}}}{components.page_style()}</style>")
    with st.container(key="unseen"):
        components.remember(COOKIE, visitor().token)
    page.run()


def require_app(page_file: str) -> None:
    """Streamlit runs a page without app.py if a link to it is the server's first request."""
    if _IN_APP not in st.session_state:
        run_app(Path(page_file).parent)
        st.stop()


def go_to(name: str, query: dict[str, str] | None = None) -> None:
    st.switch_page(_page(name), query_params=query)


def _page(name: str) -> st.Page:
    script = st.session_state[_IN_APP] / f"{name}.py"
    home = name == PAGES[0]
    return st.Page(script, title=name.title(), default=home, url_path="home" if home else name)
