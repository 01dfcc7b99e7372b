"""Loss curves."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from sdne_core.evaluation.scores import SCORES
from sdne_core.figures.term_colours import LOSS_COLOURS, NEUTRAL
from sdne_core.models.steps import TRAINING, Step
from sdne_core.settings.methods import METHODS
from sdne_core.settings.sdne import Stage

Figure = dict[str, Any]
_TOTAL = "Total"
_FACTORS = {
    term.name: f"{method.settings_type.specs()[term.weight].label}·"
    for method in METHODS.values()
    for term in method.terms
    if term.weight
}
_LEARNING = {
    "hidden_link_map": (SCORES["hidden_link_map"].title, "#CC5FA8"),
    "decoder_map": (SCORES["decoder_map"].title, NEUTRAL),
}
_GAP = 0.075


def loss_curves(
    steps: Sequence[Step],
    previous: Sequence[Step] = (),
    weighted: bool = False,
    changes: Sequence[Stage] = (),
    learning: Mapping[str, Mapping[int, float]] | None = None,
    terms: bool = True,
) -> Figure:
    """Unweighted terms get a panel each. Weighted ones share one, to show which dominates.

    `learning` has scores by epoch, which stand on top in place of the total. Without `terms` they
    stand alone. Steps before training count backwards from epoch 0.
    """
    now, before = _series(steps, weighted), _series(previous, weighted)
    names = list(now if any(step.phase == TRAINING for step in steps) else before | now)
    shared = [name for name in names if weighted and (name in LOSS_COLOURS or name == _TOTAL)]
    panels = [shared] * bool(shared) + [[name] for name in names if name not in shared]
    if learning is not None:
        reached = max((step.epoch for step in steps if step.phase == TRAINING), default=-1)
        for key, curve in learning.items():
            epochs = [epoch for epoch in curve if epoch <= reached]
            now[_LEARNING[key][0]] = (epochs, [curve[epoch] for epoch in epochs])
        kept = [panel for panel in panels if terms and panel != [_TOTAL]]
        panels = [[_LEARNING[key][0] for key in learning], *kept]
    layout = _frame(steps, previous, changes)
    sizes = [(2.5 if panel is shared else 1.5) if len(panel) > 1 else 1 for panel in panels]
    top, traces = 1.0, []
    for number, (panel, size) in enumerate(zip(panels, sizes, strict=True), 1):
        height = size / sum(sizes) * (1 + _GAP)
        axis = "y" if number == 1 else f"y{number}"
        layout[f"yaxis{axis[1:]}"] = {
            "domain": [max(0, top - height + _GAP), top],
            "rangemode": "tozero" if panel[0] in (*LOSS_COLOURS, _TOTAL) else "normal",
            "tickformat": ".3~s"
            if max(now.get(panel[0], ((), [1e3]))[1], default=0) >= 10
            else ".3~f",
            "nticks": 4,
            "fixedrange": True,
        }
        titles = []
        for name in panel:
            colour = (LOSS_COLOURS | dict(_LEARNING.values())).get(name, NEUTRAL)
            label = _FACTORS.get(name, "") + name if weighted else name
            for series, opacity in ((before, 0.28), (now, 1)):
                x, y = series.get(name, ([], []))
                title = label if series is now else f"{label}, previous run"
                mode = "lines" if len(x) > 1 else "markers"
                style = {"line": {"color": colour, "width": 2.2}, "opacity": opacity, "mode": mode}
                traces.append({"x": x, "y": y, "name": title, "yaxis": axis, **style})
            value = f" {_short(y[-1])}" if y and panel is not shared else ""
            titles.append(f'<span style="color:{colour}"><b>{label}</b></span>{value}')
        corner = {"xref": "paper", "yref": "paper", "x": 0, "y": top, "yanchor": "bottom"}
        layout["annotations"].append({"text": "   ".join(titles), "showarrow": False, **corner})
        top -= height
    layout["xaxis"]["anchor"] = axis if panels else "y"
    layout["xaxis"]["visible"] = bool(panels)
    if learning is not None and panels[0]:
        layout["yaxis"]["range"] = [0, 1.03]
    return {"data": traces, "layout": {"yaxis": {"visible": False}} | layout}


def _series(steps: Sequence[Step], weighted: bool) -> dict[str, tuple[list, list]]:
    lead = sum(step.phase != TRAINING for step in steps)
    series: dict[str, tuple[list, list]] = {}
    first_of_phase: dict[str, float] = {}
    for place, step in enumerate(steps):
        if step.phase == TRAINING:
            x = step.epoch
            factors = step.weights if weighted else {}
            values = {name: factors.get(name, 1) * loss for name, loss in step.losses.items()}
            values |= {_TOTAL: step.total} if values else {}
            values |= {
                SCORES[k].title: value for k, value in step.measures.items() if k != "spread"
            }
        else:
            # Each layer's error has a scale of its own, so it is shown as a share of its first.
            x, values = place - lead, {}
            for name, error in step.losses.items():
                values[name] = error / (first_of_phase.setdefault(step.phase, error) or 1)
        for name, value in values.items():
            xs, ys = series.setdefault(name, ([], []))
            xs.append(x)
            ys.append(float(f"{value:.5g}"))
    return series


def _frame(steps: Sequence[Step], previous: Sequence[Step], changes: Sequence[Stage]) -> Figure:
    """The axis of epochs, with a band for each phase of pre-training and a line for each change."""
    early = [step.phase for step in steps if step.phase != TRAINING and step.losses]
    last = max((step.epochs for step in (*steps, *previous) if step.phase == TRAINING), default=1)
    shapes, start = [], -len(early)
    whole = {"yref": "paper", "y0": 0, "y1": 1}
    for number, (phase, group) in enumerate(groupby(early)):
        end = start + len(list(group))
        band = {"fillcolor": NEUTRAL, "opacity": 0.25 + 0.2 * (number % 2), "line": {"width": 0}}
        label = {"text": phase, "textangle": -90}
        shapes.append({"type": "rect", "x0": start, "x1": end, "label": label, **whole, **band})
        start = end
    for change in changes:
        label = {
            "text": f"α {change.alpha:g}  β {change.beta:g}  ν {change.nu:g}",
            "font": {"size": 11},
        }
        line = {"color": NEUTRAL, "dash": "dot", "width": 1.5}
        shapes.append(
            {
                "type": "line",
                "x0": change.start,
                "x1": change.start,
                "line": line,
                "label": label,
                **whole,
            }
        )
    return {
        "margin": {"l": 44, "r": 10, "t": 24, "b": 40},
        "showlegend": False,
        "hovermode": "x",
        "uirevision": last,
        "xaxis": {
            "range": [-len(early), max(last, 1)],
            "title": {"text": "Epoch", "standoff": 2, "font": {"size": 13}},
        },
        "shapes": shapes,
        "annotations": [],
    }


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
