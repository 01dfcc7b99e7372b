"""Two-dimensional maps of an embedding, and their scores."""
