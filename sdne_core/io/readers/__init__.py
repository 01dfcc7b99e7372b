"""Readers: a file becomes a Table or Links, and then a Graph or a Hypergraph."""
