"""The sidebar's choice of method, in which a graph's own vectors stand first."""

import streamlit as st

from sdne_core.settings.base import ModelSettings
from sdne_core.settings.vectors import NOT_REFITTED
from sdne_ui.components.controls import choice
from sdne_ui.components.text import caption
from sdne_ui.state.tab import TabState


def offered_title(settings: ModelSettings) -> str:
    return settings.title if settings.method.refits else f"{settings.title} (your vectors)"


def method_choice(tab: TabState) -> None:
    run = tab.view.run
    offered = {offered_title(each): each for each in tab.offered_settings(run)}
    offered.setdefault(shown := offered_title(run.settings), run.settings)

    def choose(title: str) -> None:
        settings = offered[title]
        if settings.method.refits:
            tab.do(lambda view: view.with_method(settings.method))
        else:
            tab.do(lambda view: view.with_settings(settings))

    choice(st.selectbox, "Method", "method", {title: title for title in offered}, shown, choose)
    if not run.method.refits:
        caption(NOT_REFITTED)
