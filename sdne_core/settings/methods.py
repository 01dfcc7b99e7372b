"""The embedding methods by name, without importing any of them."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from sdne_core.errors import InputError
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.sdne import SDNESettings


@dataclass(frozen=True)
class Method:
    title: str
    estimator_path: str
    settings_path: str

    @property
    def settings_type(self) -> type[ModelSettings]:
        return resolve_name(f"sdne_core.settings.{self.settings_path}")

    def build(self, settings: ModelSettings) -> Any:
        """An unfitted estimator with these settings."""
        return resolve_name(f"sdne_core.models.{self.estimator_path}")(**settings.values())


METHODS = {
    "sdne": Method("SDNE", "sdne:SDNE", "sdne:SDNESettings"),
    "dhne": Method("DHNE", "dhne:DHNE", "dhne:DHNESettings"),
    "deepwalk": Method("DeepWalk", "baselines.deepwalk:DeepWalk", "baselines:DeepWalkSettings"),
    "line": Method("LINE", "baselines.line:LINE", "baselines:LINESettings"),
    "grarep": Method("GraRep", "baselines.grarep:GraRep", "baselines:GraRepSettings"),
    "eigenmaps": Method(
        "Laplacian Eigenmaps", "baselines.eigenmaps:Eigenmaps", "baselines:EigenmapsSettings"
    ),
    "neighbours": Method(
        "Common neighbours", "baselines.neighbours:CommonNeighbours", "baselines:NeighboursSettings"
    ),
}
BASELINES = tuple(name for name in METHODS if name not in ("sdne", "dhne"))
UNTRAINED = "untrained"
COMPARED = ("sdne", UNTRAINED, *BASELINES)


def compared_settings(name: str, sdne: SDNESettings) -> ModelSettings:
    """The settings with which one of COMPARED stands beside this SDNE."""
    if name in BASELINES:
        return METHODS[name].settings_type(random_state=sdne.random_state)
    return sdne.untrained() if name == UNTRAINED else sdne


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r:.60}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]


def method_name(settings: ModelSettings) -> str:
    """The method that these settings belong to."""
    return next(name for name, method in METHODS.items() if method.settings_type is type(settings))
