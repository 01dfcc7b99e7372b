"""Evaluate: the paper's experiments, beside its baselines."""

import streamlit as st

from sdne_ui.desk import desk
from sdne_ui.shell import require_app
from sdne_ui.text import notice
from sdne_ui.views.evaluating import EvaluationView
from sdne_ui.views.evaluation_form import evaluation_form, protocol_controls
from sdne_ui.views.sidebar import pick_and_open_graph

require_app(__file__)
mine = desk()
loaded = pick_and_open_graph(mine)
with st.sidebar:
    evaluation = evaluation_form(mine, loaded)
    view = EvaluationView(evaluation, mine)
    st.button(
        "Cancel" if view.busy else "Evaluate",
        type="secondary" if view.busy else "primary",
        disabled=view.finished or (evaluation.running and not view.busy),
        on_click=setattr,
        args=[evaluation, "running", not view.busy],
    )
    protocol_controls(evaluation, mine)

if evaluation.jobs:
    view.show()
else:
    notice("Tick the methods to compare on the left, and press Evaluate.")
