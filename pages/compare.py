"""Compare: two to four runs side by side."""

import streamlit as st

from sdne_ui.compare.comparison import Comparison
from sdne_ui.compare.history import add_runs, choose_runs, history_table
from sdne_ui.explore.map_choices import MapChoices, display_control
from sdne_ui.shell.graph_picker import open_graph, pick_graph
from sdne_ui.shell.navigation import open_page

tab = open_page(__file__)
pick_graph(tab)
loaded = open_graph(tab)
looks = MapChoices(tab, loaded)
with st.sidebar:
    looks.select_colour("stretch")
    display_control(tab, "links")
    add_runs(tab, loaded)

choose_runs(tab)
Comparison(tab, loaded, looks).show()
st.subheader("History")
history_table(tab)
