"""Explore: move α, β and ν, and watch the losses fall and the map form."""

import streamlit as st

from sdne_ui.desk import desk
from sdne_ui.shell import require_app
from sdne_ui.views import panels, sdne_panels
from sdne_ui.views.saved import adopt_opened_run
from sdne_ui.views.sidebar import open_graph, pick_graph, sdne_controls
from sdne_ui.views.stage import Stage

require_app(__file__)
mine = desk()
adopt_opened_run(mine)
pick_graph(mine)
about = st.sidebar.container(key="about-graph")
sdne_controls(mine)
mine.write_url()
loaded = open_graph(mine, about)

tools = {"Losses": panels.Losses, "Node": panels.Node, "Region": panels.Region}
if loaded.graph.n_nodes <= sdne_panels.SMALL_UP_TO:
    tools["Graph"] = sdne_panels.Structure
tools["Add"] = sdne_panels.NewNode
Stage(mine, loaded, ("map", "f1", "kl", "preservation", "accuracy", "spread"), tools).show()
