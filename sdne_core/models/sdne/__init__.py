"""Structural Deep Network Embedding."""

from sdne_core.models.sdne.estimator import SDNE

__all__ = ["SDNE"]
