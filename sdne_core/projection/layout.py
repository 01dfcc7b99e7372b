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


def align(
    coords: np.ndarray, reference: np.ndarray | None, sample: np.ndarray | None = None
) -> np.ndarray:
    """`coords` centred, and turned or mirrored to lie nearest to `reference`. For display only.

    Either map may hold just the rows in `sample`.
    """
    centred = coords - coords.mean(axis=0)
    if reference is None:
        return centred
    ours, theirs = (
        points[sample] if len(points) > min(len(coords), len(reference)) else points
        for points in (centred, reference - reference.mean(axis=0))
    )
    left, _, right = np.linalg.svd(ours.T @ theirs)
    return centred @ (left @ right)
