"""Sliders as data for the browser (static/sliders.js), each with the curve of what it would do."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sdne_core.evaluation.scores import ScoreKind
from sdne_core.settings.base import ModelSettings, Spec
from sdne_core.settings.declaration import Slider

# Scores that differ by less than this count as equal, however well the seeds agree.
_LEAST_SPREAD = 0.002


def stops_of(spec: Spec, value: Any) -> dict[Any, str]:
    """A slider's positions and their titles. A link or a sweep can bring a value between two."""
    numbers = sorted({*map(spec.kind, spec.stops), value} - {None})
    unset = {None: spec.unset} if spec.unset else {}
    return unset | {number: f"{number:,.10g}" for number in numbers}


def slider_data(
    slider: Slider,
    spec: Spec,
    stops: Mapping[Any, str],
    value: Any,
    curve: dict[str, Any] | None = None,
) -> dict[str, Any]:
    return {
        "name": slider.setting,
        "label": " · ".join(filter(None, [spec.label, slider.purpose])),
        "help": spec.help,
        "colour": slider.colour,
        "stops": list(stops.values()),
        "position": list(stops).index(value),
        "curve": curve,
    }


def response_curve(
    kind: ScoreKind, values: Sequence[float | None], again: Sequence[float | None] = ()
) -> dict[str, Any]:
    """A score at each stop, and `again` with another seed at some of them. None is not known.

    The spread is the standard deviation between seeds, pooled over the stops. The best stops are
    those within that spread of the best one, and are marked once the curve is whole.
    """
    first, second = (np.array(each, float) for each in (values, again or [None] * len(values)))
    gaps = (first - second)[np.isfinite(first - second)]
    spread = float(np.sqrt(np.mean(gaps**2) / 2)) if len(gaps) else 0.0
    best: list[int] = []
    if kind.better and np.isfinite(first).all():
        signed = kind.better * first
        best = np.flatnonzero(signed >= signed.max() - max(spread, _LEAST_SPREAD)).tolist()
    return {"title": kind.title, "values": list(values), "spread": spread, "best": best}


def formula(settings: ModelSettings) -> str:
    """The loss as HTML, with each term in its colour and the sliders' values in their places."""
    values = {name: settings.latest(name) for name in settings.specs()}
    terms = [
        f'<span class="{term.colour}">'
        + (f"<b>{values[term.weight]:g}</b>·" if term.weight else "")
        + f"{term.symbol.format(**values)}</span>"
        for term in settings.method.terms
    ]
    return f'<div class="formula">L = {" + ".join(terms)}</div>' if terms else ""
