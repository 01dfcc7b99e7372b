"""Compare: two to four runs side by side."""

import streamlit as st

from sdne_ui.controls import attribute
from sdne_ui.desk import desk
from sdne_ui.shell import require_app
from sdne_ui.views.colours import ColourChoice
from sdne_ui.views.comparison import Comparison
from sdne_ui.views.history import add_runs, choose_runs, history_table
from sdne_ui.views.sidebar import pick_and_open_graph

require_app(__file__)
mine = desk()
loaded = pick_and_open_graph(mine)
colours = ColourChoice(mine, loaded)
runs = choose_runs(mine)
with st.sidebar:
    colours.select("stretch")
    attribute(st.toggle, "Draw links", mine, "links", "compare-links")
    add_runs(mine, loaded)

Comparison(mine, loaded, runs, colours).show()
st.subheader("History")
history_table(mine)
