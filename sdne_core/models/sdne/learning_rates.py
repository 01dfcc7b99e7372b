"""Each parameter's share of the learning rate, so that one rate suits every graph and depth."""

from sdne_core.models.sdne.autoencoder import FEATURE_MATRIX, Autoencoder
from sdne_core.settings.sdne import Sized, Stage

# A hub's gradient is as many times larger as it has links. SGD's steps are clipped to this size.
SGD_LIMIT = 0.75
_FALLING_SHARE = 0.5
# The output layer starts at zero and has far to go, and its biases further still.
_OUTPUT_MATRIX, _OUTPUT_BIAS, _INNER = 4.8, 20.0, 0.1
_FIRST_LEAP = 3.0
# Every node feels each step of the features' matrix.
_FEATURES = 0.1
# A column with more links needs larger weights, and its gradient is less noisy.
_FEW_LINKS, _DENSITY_POWER, _MOST_FOR_DENSITY = 4, 0.35, 3
_SGD_PER_NODE, _SGD_INNER = 12.0, 90.0


def schedule(stage: Stage, epoch: int) -> float:
    """Level at first, and then falling to zero at the stage's end."""
    return min(1, (stage.end - epoch) / (stage.end - stage.start) / _FALLING_SHARE)


def adam_factor(network: Autoencoder, name: str, from_zero: bool) -> float:
    """Adam moves every entry about equally, so wide layers must go slower for the same effect.

    `from_zero` marks the first step of an output layer that starts at zero.
    """
    slope, widest = network.activation.slope, max(network.widths)
    if name == f"bias{network.last}":
        return _OUTPUT_BIAS
    if name == FEATURE_MATRIX:
        return _FEATURES / slope**0.5
    if not _is_per_node(network, name):
        return _INNER / widest / slope
    narrowing = (network.widths[-1] / network.widths[0] / slope) ** 0.5
    if name == "matrix0":
        return narrowing
    mean_links = len(network.inputs.values) / network.inputs.shape[0]
    density = min(max(mean_links / _FEW_LINKS, 1) ** _DENSITY_POWER, _MOST_FOR_DENSITY)
    return narrowing * _OUTPUT_MATRIX * density * (_FIRST_LEAP if from_zero else 1)


def set_factor(network: Autoencoder, name: str, sized: Sized, feature_share: float) -> float:
    """What the settings add. The links teach the encoder less as the features count for more."""
    if name == f"matrix{network.last}":
        return sized.decoder_rate
    factor = sized.encoder_rate if name in ("matrix0", FEATURE_MATRIX) else 1
    return (
        factor * (1 - feature_share) ** 2 if network.features and network.encodes(name) else factor
    )


def sgd_factor(network: Autoencoder, name: str, link_weight: float) -> float:
    """The loss is a sum: a node's own weights feel its links, and shared weights all of them."""
    share = _SGD_PER_NODE * network.inputs.shape[0] if _is_per_node(network, name) else _SGD_INNER
    return share / link_weight / network.activation.slope**2


def _is_per_node(network: Autoencoder, name: str) -> bool:
    return name in ("matrix0", f"matrix{network.last}", f"bias{network.last}")
