"""Plotly figures as plain dictionaries, each a pure function of its data."""
