"""Evaluate: the paper's experiments, beside its baselines."""

import streamlit as st

from sdne_ui.components.text import notice
from sdne_ui.evaluate.form import methods_form, protocol_form
from sdne_ui.evaluate.results import EvaluationResults
from sdne_ui.shell.graph_picker import open_graph, pick_graph
from sdne_ui.shell.navigation import open_page
from sdne_ui.state.plans import EvaluationPlan

tab = open_page(__file__)
pick_graph(tab)
plan = EvaluationPlan(tab.view, tab.draw.train.load, open_graph(tab))
if tab.view.run.method.scores_hyperedges:
    notice("These experiments are for graphs. A hypergraph has the Contrast panel beside its map.")
    st.stop()

results = EvaluationResults(tab, plan)
with st.sidebar:
    methods_form(tab, plan)
    results.batch.button("Evaluate", "Cancel")
    protocol_form(tab, plan)

if results.batch.jobs or tab.view.evaluation.stopped == plan.key:
    results.show()
else:
    notice("Tick the methods to compare on the left, and press Evaluate.")
