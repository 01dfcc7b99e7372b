"""Data: drop in a file, and see how it was read."""

import streamlit as st

from sdne_core.jobs.requests import Load, PreviewFile
from sdne_ui.live import wait_for
from sdne_ui.server import ask
from sdne_ui.shell import require_app
from sdne_ui.text import caption, heading
from sdne_ui.views.history import describe
from sdne_ui.views.intake import intake, reading_controls, uploaders
from sdne_ui.views.reading_report import catalogue, offer_readings, report
from sdne_ui.views.saved import open_run, saved_draw

require_app(__file__)
mine = intake()
uploaders(mine)
st.sidebar.subheader("How to read it")

if mine.path is None:
    with st.sidebar:
        caption(
            "Edge lists and tables (text, Excel, Parquet), adjacency lists and matrices, GraphML, "
            "GEXF, GML, Pajek, SIF and JSON are recognised by their content. If the reading is "
            "wrong, correct it here."
        )
    catalogue()
elif mine.source.saved_run:
    draw = saved_draw(mine.source)
    heading(mine.path.name, f"is a saved run: {describe(draw)}")
    if st.button("Open the run", type="primary"):
        open_run("", draw)
else:
    previewing = ask("preview", PreviewFile(mine.path, mine.reading))
    loading = ask("upload", Load(mine.source))
    preview = previewing.result
    with st.sidebar:
        reading_controls(mine, preview.columns if preview else [])
    heading(
        mine.path.name, preview.sentence if preview and loading.error and not mine.hyper else ""
    )
    with st.container():
        if not offer_readings(mine, loading) and wait_for(loading, "Reading the file…"):
            report(mine, loading.result.graph)
    if (
        not previewing.error
        and not loading.active
        and wait_for(previewing, "Reading its first rows…")
    ):
        heading("First rows")
        st.dataframe(previewing.result.rows, hide_index=True, height=215)
