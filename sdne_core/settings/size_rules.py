"""What `auto` means for SDNE's input, start and steps, from the numbers of nodes and links.

The constants were chosen on validation labels and validation links; docs/sdne.md has the method.
"""

from math import log, log10

_HOPS = (16, 40)
_WHITENING = (0.15, 0.5)


def hops(n_nodes: int, degree: float) -> int:
    """More where paths are long, and where there are many nodes to draw into clusters."""
    path_length = log(n_nodes) / log(max(degree, 2))
    return round(_within(1.2 * (path_length * n_nodes**0.25 - 11), *_HOPS))


def whitening(degree: float) -> float:
    """Averaging over many links leaves few strong directions, so the weak ones need more lift."""
    return round(_within(0.15 + 0.29 * log(degree / 12), *_WHITENING), 2)


def self_weight(n_nodes: int) -> float:
    """A node's own weights set it apart from its twins, but a small graph is memorised in them."""
    return round(_within(1 + 2 * log10(n_nodes / 100), 1, 4), 1)


def encoder_rate(n_nodes: int, degree: float, pull: float) -> float:
    """In a large graph, long steps trade the start's wide clusters for memory of single links.

    `pull` is α/β² or ν/β², as a multiple of its default. A strong one leaves little to memorise,
    and needs the full rate to have its effect.
    """
    gentle = _within((32 / n_nodes) ** 0.185, 0.2, 1) * _calm(degree)
    return round(gentle ** (1 - log10(_within(pull / 3, 1, 10))), 2)


def decoder_rate(n_nodes: int, degree: float) -> float:
    """A fast decoder spares the encoder. The largest graphs and the smallest take less."""
    for_size = _within(1.7 - 0.25 * abs(log(n_nodes / 3000)), 1.2, 1.6)
    return round(for_size * min((4 / degree) ** 0.25, 1) * _calm(degree), 2)


def _calm(degree: float) -> float:
    """A node sums the steps of all its neighbours, so in a dense graph the loss would swing."""
    return min((16 / degree) ** 0.25, 1)


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
