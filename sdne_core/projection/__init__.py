"""Two-dimensional maps of an embedding, and their scores."""

from sdne_core.projection.pipeline import project, projection_steps

__all__ = ["project", "projection_steps"]
