"""Hypergraphs: DHNE, on the same stage as SDNE."""

import streamlit as st

from sdne_ui.desk import desk
from sdne_ui.shell import require_app
from sdne_ui.views import dhne_panels, panels
from sdne_ui.views.sidebar import dhne_controls, open_graph, pick_graph
from sdne_ui.views.stage import Stage

require_app(__file__)
mine = desk(hyper=True)
pick_graph(mine)
about = st.sidebar.container(key="about-graph")
dhne_controls(mine)
mine.write_url()
loaded = open_graph(mine, about)

tools = {
    "Losses": panels.Losses,
    "Complete": dhne_panels.Completion,
    "Contrast": dhne_panels.Contrasts,
    "Node": panels.Node,
    "Region": panels.Region,
}
Stage(mine, loaded, ("held-out AUC", "kl", "preservation", "accuracy", "spread"), tools).show()
