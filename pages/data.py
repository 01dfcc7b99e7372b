"""Data: drop in a file, and see how it was read."""

import streamlit as st

from sdne_core.jobs.requests import Load, PreviewFile
from sdne_ui.components.text import caption, heading, notice
from sdne_ui.data.first_rows import first_rows
from sdne_ui.data.joined import joined_uploaders
from sdne_ui.data.parts import offer_parts
from sdne_ui.data.reading_form import reading_form
from sdne_ui.data.remedies import show_refusal
from sdne_ui.data.report import catalogue, details, summary
from sdne_ui.data.upload import confirm_button, own_graphs, uploaders
from sdne_ui.shell.graph_picker import show_problems
from sdne_ui.shell.live import wait_for
from sdne_ui.shell.navigation import open_page
from sdne_ui.shell.session import ask

tab = open_page(__file__)
uploaders(tab)
joined_uploaders(tab)
show_problems(tab)
st.sidebar.subheader("How to read it")
source = tab.visitor.draft(tab.view.data, tab.view.reading)

if source is None:
    if tab.view.data.file:
        notice("That file is no longer here. Upload it again.", "warning")
    with st.sidebar:
        caption(
            "Edge lists and tables (text, Excel, Parquet), adjacency lists and matrices, GraphML, "
            "GEXF, GML, DOT, Pajek, JSON and more are recognised by their content. If the reading "
            "is wrong, click the columns in its preview, or correct it here."
        )
    own_graphs(tab)
    catalogue()
    st.stop()

name = tab.visitor.name_of(source.path) if source.path else source.name
loading = ask("upload", Load(source))
if source.path is None:
    with st.sidebar:
        caption("Features and vectors are recognised by their content, and joined by id.")
    if not show_refusal(tab, loading) and wait_for(loading, "Reading the files…"):
        summary(tab, loading.result.graph)
        details(tab, loading.result.graph)
elif source.saved_run:
    heading(name, "is a saved run.")
    if not show_refusal(tab, loading) and wait_for(loading, "Opening the saved run…"):
        confirm_button(tab, "Open the run")
else:
    previewing = ask("preview", PreviewFile(source))
    preview = previewing.result
    with st.sidebar:
        reading_form(tab, preview)
    heading(name)
    with st.container():
        if not show_refusal(tab, loading) and wait_for(loading, "Reading the file…"):
            summary(tab, loading.result.graph)
    with st.container():
        if not (previewing.error or loading.active) and wait_for(previewing, "Reading its rows…"):
            offer_parts(tab, previewing.result)
            first_rows(tab, previewing.result)
    if loading.done:
        details(tab, loading.result.graph)
own_graphs(tab)
