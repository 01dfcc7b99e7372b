"""Line charts with their spread, heat maps and histograms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from sdne_core.figures.palette import PALETTE, RAMP
from sdne_core.figures.term_colours import SECOND

Figure = dict[str, Any]
_MARGIN = {"l": 54, "r": 10, "t": 10, "b": 44}


@dataclass(frozen=True)
class Line:
    """`spread` is drawn as error bars. A click on a point gives its entry of `keys`."""

    name: str
    x: Sequence[Any]
    y: Sequence[float]
    colour: int
    spread: Sequence[float] | None = None
    keys: Sequence[int] | None = None
    dashed: bool = False


def line_chart(
    lines: Sequence[Line], x_title: str, y_title: str, x_type: str = "linear", legend: bool = True
) -> Figure:
    traces = [
        {
            "name": plain(line.name),
            "x": list(line.x),
            "y": _numbers(line.y),
            "mode": "lines+markers" if len(line.x) <= 20 else "lines",
            "line": {
                "color": PALETTE[line.colour % len(PALETTE)],
                "dash": "dot" if line.dashed else "solid",
            },
            "error_y": {"array": _numbers(line.spread), "thickness": 1}
            if line.spread is not None
            else {},
            "customdata": list(line.keys or ()),
        }
        for line in lines
    ]
    layout = {
        "margin": _MARGIN,
        "xaxis": _axis(x_title) | {"type": x_type} | ({"dtick": 1} if x_type == "log" else {}),
        "yaxis": _axis(y_title),
        "showlegend": legend,
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.01},
        "uirevision": y_title,
    }
    return {"data": traces, "layout": layout}


def heat_map(means: np.ndarray, spreads: np.ndarray, axes: Mapping[str, Sequence[str]]) -> Figure:
    """`axes` names the columns and then the rows. A click gives the cell's number, row by row."""
    (x_title, x), (y_title, y) = axes.items()
    text = [
        [
            with_spread(mean, spread).replace(" ±", "<br>±")
            for mean, spread in zip(*row, strict=True)
        ]
        for row in zip(means, spreads, strict=True)
    ]
    trace = {
        "type": "heatmap",
        "x": list(x),
        "y": list(y),
        "z": [_numbers(row) for row in means],
        "text": text,
        "texttemplate": "%{text}",
        "hoverinfo": "none",
        "customdata": np.arange(means.size).reshape(means.shape).tolist(),
        "colorscale": _scale(RAMP),
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    category = {"type": "category", "showgrid": False}
    layout = {
        "margin": _MARGIN,
        "xaxis": _axis(x_title) | category,
        "yaxis": _axis(y_title) | category | {"autorange": "reversed"},
    }
    return {"data": [trace], "layout": layout}


def matrix_pair(true: np.ndarray, decoded: np.ndarray, names: Sequence[str]) -> Figure:
    """An adjacency matrix beside its reconstruction, on one colour scale."""
    traces, hidden = (
        [],
        {"showticklabels": False, "showgrid": False, "ticks": "", "showline": True, "mirror": True},
    )
    layout: Figure = {"margin": {"l": 2, "r": 2, "t": 24, "b": 2}, "annotations": []}
    # The invisible suffix keeps two nodes of the same name apart.
    labels = [
        plain(name) + "\u200b" * names[:place].count(name) for place, name in enumerate(names)
    ]
    for side, (title, matrix) in enumerate({"True links": true, "Reconstructed": decoded}.items()):
        suffix = "2" * side
        traces.append(
            {
                "type": "heatmap",
                "z": np.round(matrix.astype(float), 2).tolist(),
                "x": labels,
                "y": labels,
                "zmin": 0,
                "zmax": 1,
                "colorscale": _scale(["rgba(42,143,212,0)", SECOND]),
                "showscale": False,
                "hovertemplate": "%{y} – %{x}: %{z}<extra></extra>",
                "xaxis": f"x{suffix}",
                "yaxis": f"y{suffix}",
            }
        )
        shared = hidden | {"type": "category", "constrain": "domain"}
        layout[f"xaxis{suffix}"] = shared | {
            "domain": [0.51 * side, 0.49 + 0.51 * side],
            "anchor": f"y{suffix}",
        }
        layout[f"yaxis{suffix}"] = shared | {
            "autorange": "reversed",
            "scaleanchor": f"x{suffix}",
            "anchor": f"x{suffix}",
            "constraintoward": "top",
        }
        place = {"xref": "paper", "yref": "paper", "x": 0.245 + 0.51 * side, "y": 1}
        layout["annotations"].append(
            {"text": title, "showarrow": False, "xanchor": "center", "yanchor": "bottom", **place}
        )
    return {"data": traces, "layout": layout}


def degree_distribution(degrees: np.ndarray) -> Figure:
    values, counts = np.unique(degrees[degrees > 0], return_counts=True)
    trace = {
        "x": values.tolist(),
        "y": counts.tolist(),
        "mode": "markers",
        "marker": {"color": SECOND},
    }
    logarithmic = {"type": "log", "dtick": 1} if len(values) > 30 else {"rangemode": "tozero"}
    layout = {
        "margin": _MARGIN,
        "xaxis": _axis("Degree") | logarithmic,
        "yaxis": _axis("Nodes") | logarithmic,
    }
    return {"data": [trace], "layout": layout}


def with_spread(mean: float, spread: float) -> str:
    if np.isnan(mean):
        return ""
    return f"{mean:.3f}" if np.isnan(spread) else f"{mean:.3f} ±{spread:.3f}"


def _axis(title: str) -> Figure:
    return {"title": {"text": title, "standoff": 6, "font": {"size": 13}}, "automargin": True}


def _scale(colours: Sequence[str]) -> list[list[Any]]:
    return [[step / (len(colours) - 1), colour] for step, colour in enumerate(colours)]


def _numbers(values: Any) -> list[float | None]:
    return [float(f"{value:.5g}") if np.isfinite(value) else None for value in values]


def plain(text: str) -> str:
    """Text that Plotly shows as typed, tags and all."""
    return escape(text, quote=False)
