"""A map of an embedding, finished or not."""

from dataclasses import dataclass

import numpy as np

from sdne_core.settings.maps import MapSettings


@dataclass(frozen=True, eq=False)
class Frame:
    """An unfinished map, with the share of the work done."""

    done: float
    coords: np.ndarray


@dataclass(frozen=True, eq=False)
class Clusters:
    """Each node's cluster, numbered from 0 for the largest. A fine one lies within a coarse one."""

    coarse: np.ndarray
    fine: np.ndarray


@dataclass(frozen=True, eq=False)
class Layout:
    """A finished map and its scores.

    `neighbours` holds each node's 10 nearest in the embedding, and `kept` the share of those that
    are also among its 10 nearest on the map. `links_kept` is the share of its links that are among
    its nearest on the map: NaN if it has none, and None if the map was drawn without the graph.
    `notes` say which settings had to be clamped, and whether many nodes share a vector.
    """

    settings: MapSettings
    coords: np.ndarray
    kl: float
    neighbours: np.ndarray
    kept: np.ndarray
    clusters: Clusters
    links_kept: np.ndarray | None = None
    accuracy: float | None = None
    notes: tuple[str, ...] = ()

    @property
    def preservation(self) -> float:
        return float(self.kept.mean())

    def scores(self) -> dict[str, float]:
        scores = {"kl": self.kl, "preservation": self.preservation}
        if self.links_kept is not None and not np.isnan(self.links_kept).all():
            scores["links_kept"] = float(np.nanmean(self.links_kept))
        return scores if self.accuracy is None else scores | {"accuracy": self.accuracy}


def unit_square(coords: np.ndarray) -> np.ndarray:
    """Centred, with the longer side running from −1 to 1."""
    low, high = coords.min(axis=0), coords.max(axis=0)
    return (coords - (low + high) / 2) / (float((high - low).max()) / 2 or 1.0)
