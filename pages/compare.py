"""Compare: two to four runs side by side."""

import streamlit as st

from sdne_ui.compare.comparison import Comparison
from sdne_ui.compare.history import add_runs, choose_runs, history_table
from sdne_ui.explore.colours import ColourChoice
from sdne_ui.explore.toolbar import links_toggle
from sdne_ui.shell.graph_picker import open_graph, pick_graph
from sdne_ui.shell.navigation import open_page

tab = open_page(__file__)
pick_graph(tab)
loaded = open_graph(tab)
colours = ColourChoice(tab, loaded)
with st.sidebar:
    colours.select("stretch")
    links_toggle(tab)
    add_runs(tab, loaded)

choose_runs(tab)
Comparison(tab, loaded, colours).show()
st.subheader("History")
history_table(tab)
