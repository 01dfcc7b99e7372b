"""The map as a picture, and as a page that needs no server."""

import warnings
from collections.abc import Iterator
from html import escape
from typing import Any, BinaryIO

import numpy as np

from sdne_core.figures.colouring import GREY, RAMP, Classes, Colouring, class_style, usual_colouring
from sdne_core.io.run import Run
from sdne_core.settings.maps import PROJECTIONS

_MATPLOTLIB_MARKERS = {"circle": "o", "square": "s", "triangle-up": "^", "diamond": "D"}
_VECTOR_POINTS = 20_000


def write_png(run: Run, file: BinaryIO) -> None:
    _write_picture(run, file, "png")


def write_svg(run: Run, file: BinaryIO) -> None:
    _write_picture(run, file, "svg")


def _write_picture(run: Run, file: BinaryIO, kind: str) -> None:
    from matplotlib import colors, rc_context
    from matplotlib.figure import Figure

    assert run.layout
    coords, colouring = run.layout.coords, _colouring(run)
    x, y = coords.T
    size = np.clip(40_000 / len(coords), 0.5, 70)
    style: dict[str, Any] = {"s": size, "linewidths": 0, "rasterized": len(coords) > _VECTOR_POINTS}
    # Users' text is not TeX, and a glyph that the font lacks is no reason to warn.
    with rc_context({"text.parse_math": False}), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(10, 8), layout="constrained")
        axes = figure.add_subplot(aspect="equal", title=_title(run))
        axes.set_axis_off()
        if isinstance(colouring, Classes):
            groups = list(_groups(colouring))
            handles = [
                axes.scatter(
                    x[rows], y[rows], c=colour, marker=_MATPLOTLIB_MARKERS[marker], **style
                )
                for _, rows, colour, marker in groups
            ]
            figure.legend(
                handles,
                [name[:40] for name, *_ in groups],
                title=colouring.title,
                loc="outside right upper",
                markerscale=(40 / size) ** 0.5,
                fontsize=8,
                frameon=False,
            )
        else:
            ramp = colors.LinearSegmentedColormap.from_list("", RAMP).with_extremes(bad=GREY)
            points = axes.scatter(x, y, c=colouring.shares, cmap=ramp, plotnonfinite=True, **style)
            bar = figure.colorbar(points, label=colouring.title, shrink=0.5)
            bar.set_ticks([0, 1], labels=[f"{end:.4g}" for end in colouring.ends])
        figure.savefig(file, format=kind, dpi=150)


def write_page(run: Run, file: BinaryIO) -> None:
    import plotly.graph_objects as go

    assert run.layout
    coords, graph, colouring = run.layout.coords, run.graph, _colouring(run)
    names = zip(graph.names, graph.node_ids, strict=True)
    hover = np.array([plain(id if name == id else f"{name} ({id})") for name, id in names], object)
    size = float(np.clip(300 / len(coords) ** 0.5, 2, 12))
    parts: list[tuple[str, np.ndarray, dict[str, Any]]]
    if isinstance(colouring, Classes):
        parts = [
            (plain(name), rows, {"color": colour, "symbol": marker})
            for name, rows, colour, marker in _groups(colouring)
        ]
    else:
        bar = {"tickvals": [0, 1], "ticktext": [f"{end:.4g}" for end in colouring.ends]}
        ramp = {"color": colouring.shares, "colorscale": RAMP, "colorbar": bar}
        parts = [("", np.arange(len(coords)), ramp)]
    trace = go.Scatter if len(coords) <= _VECTOR_POINTS // 4 else go.Scattergl
    figure = go.Figure(
        [
            trace(
                x=coords[rows, 0],
                y=coords[rows, 1],
                name=name,
                text=hover[rows],
                hoverinfo="text+name",
                mode="markers",
                marker={"size": size, **marker},
            )
            for name, rows, marker in parts
        ],
        layout={
            "title": f"{_title(run)}, coloured by {plain(colouring.title)}",
            "template": "plotly_white",
            "xaxis": {"visible": False},
            "yaxis": {"visible": False, "scaleanchor": "x"},
        },
    )
    config = {"showSendToCloud": False, "displaylogo": False, "scrollZoom": True}
    file.write(figure.to_html(config=config, include_plotlyjs=True).encode())


def plain(text: str) -> str:
    """Text that Plotly shows as typed, tags and all."""
    return escape(text, quote=False)


def _colouring(run: Run) -> Colouring:
    return run.colouring or usual_colouring(run.graph)


def _title(run: Run) -> str:
    assert run.layout
    return f"{PROJECTIONS[run.layout.settings.projection]}, KL {run.layout.kl:.3f}"


def _groups(classes: Classes) -> Iterator[tuple[str, np.ndarray, str, str]]:
    for code, name in enumerate(["other", *classes.labels.names], -1):
        rows = np.flatnonzero(classes.codes == code)
        if len(rows):
            yield name, rows, *class_style(code)
