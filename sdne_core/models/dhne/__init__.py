"""Structural Deep Embedding for Hyper-Networks."""

from sdne_core.models.dhne.estimator import DHNE

__all__ = ["DHNE"]
