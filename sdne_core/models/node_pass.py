"""One node's way through an autoencoder, as plain data."""

from dataclasses import dataclass

import numpy as np

# A link is hit where the output reaches this share of its weight. A zero that reaches it is false.
THRESHOLD = 0.5
MOST_LISTED = 14


@dataclass(frozen=True, eq=False)
class NodePass:
    """`layers` are the hidden layers' outputs, of which number `code` is the embedding.

    `links` and `false_links` are the first few rows of each kind, with the decoder's outputs for
    them. `counts` are all hits, misses and false links. `shares` are of each loss term, by name.
    """

    layers: list[np.ndarray]
    code: int
    links: np.ndarray
    link_outputs: np.ndarray
    link_hits: np.ndarray
    false_links: np.ndarray
    false_outputs: np.ndarray
    counts: tuple[int, int, int]
    shares: dict[str, float]

    @classmethod
    def of(
        cls,
        row: int,
        layers: list[np.ndarray],
        code: int,
        true: np.ndarray,
        output: np.ndarray,
        shares: dict[str, float],
    ) -> "NodePass":
        """From the node's whole row, `true` and as the decoder gives it."""
        others = np.arange(len(true)) != row
        links = np.flatnonzero((true > 0) & others)
        false = np.flatnonzero((true == 0) & (output >= THRESHOLD) & others)
        hit = output >= THRESHOLD * true
        hits = int(hit[links].sum())
        counts = (hits, len(links) - hits, len(false))
        links = links[np.argsort(-true[links], kind="stable")[:MOST_LISTED]]
        false = false[np.argsort(-output[false], kind="stable")[: MOST_LISTED // 2]]
        return cls(
            layers, code, links, output[links], hit[links], false, output[false], counts, shares
        )
