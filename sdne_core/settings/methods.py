"""The declared methods by name, and what stands beside SDNE in a comparison."""

from collections.abc import Collection

from sdne_core.errors import InputError
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.baselines import BaselineSettings
from sdne_core.settings.declaration import GraphKind, Method
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.sdne import SDNESettings
from sdne_core.settings.vectors import VectorSettings

_DECLARED: list[type[ModelSettings]] = [
    SDNESettings,
    DHNESettings,
    *BaselineSettings.__subclasses__(),
]
METHODS = {settings.method.name: settings.method for settings in _DECLARED}
# The methods above, and what a saved run or an address can name besides.
ALL_METHODS = METHODS | {VectorSettings.method.name: VectorSettings.method}
BASELINES = tuple(name for name, method in METHODS.items() if method.is_baseline)
# SDNE before any training, which shows how much of a score training earned.
UNTRAINED, RANDOM = "untrained", "random"
CONTROLS = {UNTRAINED: "SDNE's start, untrained", RANDOM: "Random weights"}
COMPARED = (SDNESettings.method.name, *CONTROLS, *BASELINES)


def find_method(name: str) -> Method:
    if name not in ALL_METHODS:
        raise InputError(f"There is no method {name!r:.60}. Choose from: {', '.join(METHODS)}.")
    return ALL_METHODS[name]


def usual_method(kind: GraphKind) -> Method:
    return next(method for method in METHODS.values() if method.graph_kind == kind)


def method_title(name: str) -> str:
    """What to call a method or a control on screen."""
    return METHODS[name].title if name in METHODS else CONTROLS.get(name, name)


def vector_rows(names: Collection[str], beside: Collection[str]) -> dict[str, VectorSettings]:
    """Given vectors by the name of their row, which is marked if a method `beside` has it too."""
    return {
        f"{name} (file)" if name in beside else name: VectorSettings(vectors=name) for name in names
    }


def compared_settings(
    name: str, sdne: SDNESettings, baseline: ModelSettings | None = None
) -> ModelSettings:
    """One of COMPARED beside this SDNE. A baseline gets the same seed and dimension."""
    if name == RANDOM:
        return sdne.controls()[RANDOM]
    if name == UNTRAINED:
        return sdne.untrained()
    if name not in BASELINES:
        return sdne
    return (baseline or METHODS[name].settings_type()).like(sdne)
