"""Ranks without sorting: count how many scores reach each true link's score."""

import numpy as np

from sdne_core.numerics.compiled import kernel

_CHUNK = 512


@kernel
def tally(scores: np.ndarray, levels: np.ndarray, reached: np.ndarray, tied: np.ndarray) -> None:
    """Add each score to `reached` at the last of the ascending `levels` that it reaches.

    One that equals that level is added to `tied` too. NaN reaches nothing.
    """
    kept = np.empty(_CHUNK, scores.dtype)
    places = np.empty(_CHUNK, np.uint32)
    lowest = levels[0]
    for start in range(0, len(scores), _CHUNK):
        count = 0
        for score in scores[start : start + _CHUNK]:
            kept[count] = score
            places[count] = 0
            count += score >= lowest
        # The chunk's binary searches advance together, so none waits on a branch or a load.
        span = len(levels)
        while span > 1:
            half = np.uint32(span >> 1)
            for i in range(count):
                places[i] += half * (levels[places[i] + half] <= kept[i])
            span -= span >> 1
        for i in range(count):
            reached[places[i]] += 1
            tied[places[i]] += levels[places[i]] == kept[i]


@kernel
def tally_rows(
    block: np.ndarray, offsets: np.ndarray, levels: np.ndarray, reached: np.ndarray
) -> None:
    """Set `reached` to how many scores in its row are at least each level.

    Row r's levels are levels[offsets[r]:offsets[r + 1]], ascending.
    """
    tied = np.empty(len(reached), reached.dtype)
    for row in range(len(block)):
        start, stop = offsets[row], offsets[row + 1]
        if start < stop:
            tally(block[row], levels[start:stop], reached[start:stop], tied[start:stop])
        for i in range(stop - 1, start, -1):
            reached[i - 1] += reached[i]
