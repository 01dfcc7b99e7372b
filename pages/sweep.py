"""Sweep: one or two settings over a range, and over several seeds."""

import streamlit as st

from sdne_core.errors import InputError
from sdne_ui.components.text import caption, notice
from sdne_ui.shell.batch import BatchJobs
from sdne_ui.shell.graph_picker import open_graph, pick_graph
from sdne_ui.shell.navigation import open_page
from sdne_ui.state.plans import SweepPlan
from sdne_ui.sweep.form import axes_form, search_form
from sdne_ui.sweep.results import SweepResults

tab = open_page(__file__)
pick_graph(tab)
if not tab.view.run.method.refits:
    notice("These vectors were made elsewhere, so nothing varies. Choose a method in Explore.")
    st.stop()
plan = SweepPlan(tab.view, tab.draw.train.load, open_graph(tab))
with st.sidebar:
    axes_form(tab, plan)
try:
    batch = BatchJobs(tab, "sweep", plan, plan.requests)
except InputError as error:
    tab.hold("sweep", {})
    notice(error, "error")
    st.stop()

with st.sidebar:
    method = tab.view.run.method.title
    caption(
        f"{len(plan.requests)} runs of {method}, {plan.cost}. The other settings are Explore's."
    )
    batch.button("Go on" if tab.view.sweep.stopped == plan.key else "Run sweep", "Stop")
    search_form(tab, plan)

if batch.jobs:
    SweepResults(tab, plan, batch).show()
else:
    notice("Choose what to vary on the left, and press Run sweep. Maps fill in as runs finish.")
