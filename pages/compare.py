"""Compare: two to four runs side by side, of one graph or of graphs that share nodes."""

import streamlit as st

from sdne_ui.compare.comparison import Comparison
from sdne_ui.compare.graphs import ComparedGraphs
from sdne_ui.compare.history import add_runs, choose_runs, compared_runs, history_table
from sdne_ui.explore.map_choices import MapChoices, display_control
from sdne_ui.shell.graph_picker import open_graph, pick_graph
from sdne_ui.shell.navigation import open_page

tab = open_page(__file__)
pick_graph(tab)
loaded = open_graph(tab)
runs = compared_runs(tab.view, bool(loaded.graph.n_edges))
choose_runs(tab, runs)
graphs = ComparedGraphs(tab, loaded, runs)
looks = MapChoices(tab, graphs.whole, others=graphs.others)
with st.sidebar:
    looks.select_colour("stretch")
    display_control(tab, "links")
    add_runs(tab, runs, graphs.members[0].loaded)

Comparison(tab, runs, graphs, looks).show()
st.subheader("History")
history_table(tab, runs)
