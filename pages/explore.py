"""Explore: move a method's sliders, and watch the losses fall and the map form."""

from sdne_ui.explore.run_view import explore_page
from sdne_ui.shell.navigation import open_page

explore_page(open_page(__file__))
