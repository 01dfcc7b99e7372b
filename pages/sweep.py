"""Sweep: one or two settings over a range, and over several seeds."""

import streamlit as st

from sdne_ui.desk import desk
from sdne_ui.server import hold
from sdne_ui.shell import require_app
from sdne_ui.text import notice
from sdne_ui.views.colours import ColourChoice
from sdne_ui.views.sidebar import pick_and_open_graph
from sdne_ui.views.sweep_form import sweep_form
from sdne_ui.views.sweeping import SweepView

require_app(__file__)
mine = desk()
loaded = pick_and_open_graph(mine)
with st.sidebar:
    plan = sweep_form(mine, loaded)

if plan:
    SweepView(plan, loaded, ColourChoice(mine, loaded)).show()
else:
    hold("sweep", {})
    notice("Choose what to vary on the left, and press Run sweep. Maps fill in as runs finish.")
