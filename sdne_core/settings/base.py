"""How a setting is declared. Validation, options, controls and URL parameters derive from it."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Real
from typing import Any, ClassVar, Literal, Self, TypeVar

from sdne_core.errors import InputError
from sdne_core.settings.cost import Cost
from sdne_core.settings.declaration import Method, Slider

T = TypeVar("T")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Spec:
    """One setting. `kind` is int, float, bool, str, or a function that checks a structured value.

    `stops` are the positions of its slider. `unset` is the word for None, where None is allowed.
    It applies only to a graph that has what it `needs` among its `extras`.
    """

    default: Any
    label: str
    help: str
    kind: Callable[[Any], Any]
    low: float = -math.inf
    high: float = math.inf
    choices: tuple[str, ...] = ()
    stops: tuple[float, ...] = ()
    unset: str | None = None
    needs: Literal["features", "direction"] | None = None

    def applies(self, extras: Collection[str]) -> bool:
        return self.needs is None or self.needs in extras

    def check(self, name: str, value: Any) -> Any:
        """The value in its canonical form, from a Python value or from text."""
        if self.unset and (value is None or str(value).strip().lower() in (self.unset, "")):
            return None
        try:
            return self._convert(value)
        except (ValueError, TypeError, KeyError, OverflowError) as error:
            raise InputError(f"{name} must be {self._allowed()}, not {value!r:.60}.") from error

    def text(self, value: Any) -> str:
        """The value as it is typed on the command line or in a URL."""
        if value is None:
            return self.unset or ""
        if isinstance(value, tuple):
            return ",".join(map(str, value))
        return value if isinstance(value, str) else str(value).removesuffix(".0").lower()

    def _convert(self, value: Any) -> Any:
        if self.kind is bool:
            return _TRUTHS[str(value).lower()]
        if self.kind is str:
            return self.choices[self.choices.index(str(value).lower())]
        if self.kind not in (int, float):
            return self.kind(value)
        number = float(value) if isinstance(value, str | Real) else math.nan
        if not self.low <= number <= self.high or self.kind(number) != number:
            raise ValueError
        return self.kind(number)

    def _allowed(self) -> str:
        if self.kind is bool:
            return "true or false"
        if self.kind is str:
            return "one of " + ", ".join(self.choices)
        if self.kind not in (int, float):
            return str(self.kind.__doc__).rstrip(".")
        noun = "a whole number" if self.kind is int else "a number"
        return f"{noun} from {self.low:.10g} to {self.high:.10g}"


def setting(default: T, label: str, help: str, **limits: Any) -> T:
    """Declare a field of a Settings class. `limits` are Spec's; `kind` follows the default."""
    spec = Spec(default, label, help, **{"kind": type(default), **limits})
    return field(default=default, metadata={"spec": spec})


def any_text(value: Any) -> str:
    """text."""
    return str(value)


def public_name(name: str) -> str:
    """What a setting is called in a URL or a table."""
    return "seed" if name == "random_state" else name


def option_name(name: str) -> str:
    return "--" + public_name(name).replace("_", "-")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Checked on creation. Each value may be given as text, so `cls(**s.changed_text()) == s`."""

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            object.__setattr__(self, name, spec.check(name, getattr(self, name)))

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        return {item.name: item.metadata["spec"] for item in fields(cls)}

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        if unknown := [name for name in values if name not in cls.specs()]:
            known = ", ".join(cls.specs())
            raise InputError(f"There is no setting {unknown[0]!r:.60} here. Settings: {known}.")
        return cls(**values)

    @classmethod
    def from_stored(cls, values: Mapping[str, Any]) -> Self:
        """From the text in a saved run or a sweep's folder, which any release may have written."""
        return cls.from_values(values)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.specs()}

    def text(self) -> dict[str, str]:
        return {name: spec.text(getattr(self, name)) for name, spec in self.specs().items()}

    def changed_text(self) -> dict[str, str]:
        """The settings that differ from their defaults, as text."""
        defaults = type(self)().text()
        return {name: text for name, text in self.text().items() if text != defaults[name]}


@dataclass(frozen=True, kw_only=True)
class ModelSettings(Settings):
    """What every embedding method has. A subclass declares its `method`, and gives its `cost`."""

    method: ClassVar[Method]

    random_state: int | None = setting(
        0,
        "Seed",
        "The same seed gives the same result on one machine.",
        low=0,
        high=2**32 - 1,
        unset="none",
    )

    @classmethod
    def presets(cls) -> Mapping[str, "ModelSettings"]:
        """Named settings, by their titles."""
        return {}

    def sliders(self, extras: Collection[str]) -> tuple[Slider, ...]:
        """Those of its method that apply to a graph with these `extras`."""
        specs = self.specs()
        return tuple(each for each in self.method.sliders if specs[each.setting].applies(extras))

    def uses(self, extra: str, extras: Collection[str]) -> bool:
        """Whether this run learns from the "features", or the "direction", of such a graph."""
        own = (name for name, spec in self.specs().items() if spec.needs == extra)
        return extra in extras and any(getattr(self, name) for name in own)

    @property
    def title(self) -> str:
        """What to call a run with these settings."""
        return self.method.title

    def cost(self, n_nodes: int, n_edges: int) -> Cost:
        raise NotImplementedError

    def refusal(self, n_nodes: int, n_edges: int) -> str | None:
        """Why this method cannot take a graph of this size, if it cannot."""
        return None

    @property
    def fixed_dimension(self) -> int | None:
        """The length of a node's vector, or None where it follows the size of the graph."""
        return self.values()["dimension"]

    def like(self, other: "ModelSettings") -> Self:
        """These settings with the other's seed and dimension, so that the two compare fairly."""
        spec, dimension = self.specs()["dimension"], other.fixed_dimension
        shared: dict[str, Any] = {"random_state": other.random_state}
        if dimension != self.fixed_dimension:
            shared["dimension"] = max(dimension, spec.low) if dimension else spec.default
        return replace(self, **shared)

    def controls(self) -> Mapping[str, "ModelSettings"]:
        """The same network with no training: with "random" weights, and at its own "start"."""
        return {}

    def latest(self, name: str) -> Any:
        """A setting's value at the end of training."""
        return getattr(self, name)

    def restarted(self, **changes: Any) -> Self:
        """A run from the start, with the latest values and these changes."""
        return replace(self, **changes)


@dataclass(frozen=True, kw_only=True)
class NetworkSettings(ModelSettings):
    """What every trained network has. A subclass redeclares `epochs` for a default of its own."""

    # The settings that can change while it trains.
    adjustable: ClassVar[tuple[str, ...]] = ()

    epochs: int = setting(50, "Epochs", "How long to train.", low=0, high=10_000)
    device: str = setting(
        "auto", "Device", "auto takes CUDA where it works.", choices=("auto", "cpu", "cuda")
    )

    @property
    def last_epoch(self) -> int:
        return self.epochs

    def further(self, epoch: int, **adjusted: float) -> Self:
        """The same run up to `epoch`, which then trains on for another while."""
        return replace(self, epochs=epoch + type(self)().epochs)

    def continues(self, earlier: ModelSettings, epoch: int) -> bool:
        """Whether this run passes through the state that `earlier` has at that epoch."""
        return type(earlier) is type(self) and (
            epoch <= self.epochs and earlier.restarted(epochs=self.epochs) == self
        )
