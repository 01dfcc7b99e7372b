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
class Layout:
    """A finished map and its scores.

    `neighbours` holds each node's 10 nearest in the embedding, and `kept` the share of those that
    are also among its 10 nearest on the map. `notes` say which settings had to be clamped.
    """

    settings: MapSettings
    coords: np.ndarray
    kl: float
    neighbours: np.ndarray
    kept: np.ndarray
    accuracy: float | None = None
    notes: tuple[str, ...] = ()

    @property
    def preservation(self) -> float:
        return float(self.kept.mean())

    def scores(self) -> dict[str, float]:
        accuracy = {} if self.accuracy is None else {"accuracy": self.accuracy}
        return {"kl": self.kl, "preservation": self.preservation, **accuracy}
