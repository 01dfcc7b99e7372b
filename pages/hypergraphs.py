"""Hypergraphs: Explore, opened on a hypergraph."""

from sdne_ui.explore.run_view import explore_page
from sdne_ui.shell.navigation import open_page

explore_page(open_page(__file__, lambda tab: tab.usual_address("hypergraph")))
