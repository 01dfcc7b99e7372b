"""A node's links by their direction, for the Node panel of a directed run."""

import streamlit as st

from sdne_core.figures.scene import pairs_of, ways
from sdne_core.graph import Graph, Hypergraph
from sdne_ui.components.text import listing

_LISTED = 6


def show_arcs(graph: Graph | Hypergraph, row: int) -> None:
    pairs = pairs_of(graph, row)
    way, sides = ways(graph, pairs), []
    for title, own in (("Out-links", way >= 0), ("In-links", way <= 0)):
        rows = pairs[own, 1]
        some = f"{_LISTED} of " * (len(rows) > _LISTED)
        names = [graph.names[other] for other in rows[:_LISTED]]
        marks = ["both ways" * int(each == 0) for each in way[own][:_LISTED]]
        sides.append(listing(f"{title} ({some}{len(rows):,})", names, marks))
    st.html(f'<div class="pair">{"".join(sides)}</div>')
