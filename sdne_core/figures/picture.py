"""A scene as a Matplotlib figure, by the rules that the page's map follows.

The figure is laid out in screen pixels, 96 to the inch.
"""

import warnings
from typing import BinaryIO

import numpy as np
from matplotlib import patheffects, rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import ListedColormap, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D

from sdne_core.figures.colouring import Classes
from sdne_core.figures.fonts import fonts_for
from sdne_core.figures.lettering import FEW_POINTS, Lettering, Line, Points, letter
from sdne_core.figures.palette import GREY, INK
from sdne_core.figures.scene import MOST_LINKS, Scene, pairs_of, shuffled_links, ways
from sdne_core.figures.text import shortened, told_apart
from sdne_core.projection.layout import unit_square

_POINTS_PER_PIXEL = 72 / 96
_FRAME_AREA = 800 * 560
_MARKERS = {
    "circle": ("o", 1),
    "square": ("s", 0.9),
    "triangle": ("^", 1.15),
    "diamond": ("D", 0.9),
}
_DENSITY_BELOW_RADIUS = 0.7
_DIMMED = 0.13
_HEAD, _MOST_HEADS = 7, 10_000
_VECTOR_UP_TO = 20_000
_LEGEND_ROWS = 26
_FILE_METADATA: dict[str, dict[str, str | None]] = {"png": {}, "svg": {"Date": None}}


def save_picture(scene: Scene, coords: np.ndarray, title: str, file: BinaryIO, kind: str) -> None:
    """`kind` is "png" or "svg". If no font has some characters, it warns and the figure says so."""
    points = frame_points(scene, coords)
    families, missing = fonts_for(_all_text(scene, points) + title)
    footer = _footer(scene, title)
    if missing:
        lack = f"No font here has {len(missing)} of the characters. Try installing Noto Sans CJK."
        footer = f"{footer}\n{lack}"
        warnings.warn(lack, stacklevel=2)
    ink, paper = INK[scene.style.dark]
    look = {"font.family": families, "font.size": 9, "text.color": ink, "figure.facecolor": paper}
    # Users' text is not TeX.
    exact = {"text.parse_math": False, "text.hinting": "none", "svg.hashsalt": "map"}
    with rc_context(look | exact), warnings.catch_warnings(action="ignore"):  # type: ignore[arg-type]
        figure = draw_figure(scene, points, footer)
        figure.savefig(
            file, format=kind, dpi=240, bbox_inches="tight", metadata=_FILE_METADATA[kind]
        )


def frame_points(scene: Scene, coords: np.ndarray) -> Points:
    """The frame has the shape of the viewport, or about that of the whole map."""
    unit = unit_square(coords)
    whole = np.ptp(unit, axis=0).clip(min=1e-6)
    box = np.reshape(scene.style.viewport or (*-whole / 2, *whole / 2), (2, 2))
    extent = box[1] - box[0]
    aspect = np.clip(extent[0] / extent[1], *((0.4, 3) if scene.style.viewport else (1, 1.8)))
    frame = np.sqrt(_FRAME_AREA * np.array([aspect, 1 / aspect]))
    home = ((frame - ((120, 70) if len(unit) <= FEW_POINTS else (44, 36))) / whole).min()
    scale = (frame / extent).min() if scene.style.viewport else home
    pixels = frame / 2 + (unit - box.mean(axis=0)) * [scale, -scale]
    inside = ((pixels >= 0) & (pixels < frame)).all(axis=1)
    radius = min(0.2 * np.sqrt(_FRAME_AREA / max(inside.sum(), 1)), 5.5)
    radii = np.minimum(radius * scene.sizes.factors, 13)
    return Points(
        frame[0], frame[1], scale, scale / home, pixels, radii, inside, inside & scene.lit()
    )


def draw_figure(scene: Scene, points: Points, footer: str) -> Figure:
    figure = Figure(figsize=(points.width / 96, points.height / 96), dpi=96)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, points.width), ylim=(points.height, 0))
    axes.set_axis_off()
    _draw_links(axes, scene, points)
    if 0.2 * np.sqrt(_FRAME_AREA / max(points.inside.sum(), 1)) < _DENSITY_BELOW_RADIUS:
        _draw_density(axes, scene, points)
    else:
        _draw_markers(axes, scene, points)
    ink = INK[scene.style.dark][0]
    ringed = scene.graph.rows_of([*scene.style.pins, scene.style.node or ""])
    sizes = _area(points.radii[ringed] + 2.5)
    x, y = points.pixels[ringed].T
    axes.scatter(x, y, sizes, facecolors="none", edgecolors=ink, zorder=4)
    renderer = RendererAgg(1, 1, 96)

    def width_of(line: Line) -> float:
        return renderer.get_text_width_height_descent(line.text, _font(line), False)[0]

    for lettering in letter(scene, points, width_of):
        _draw_lettering(axes, lettering, points, scene.style.dark)
    _draw_legend(axes, scene)
    axes.text(0, -0.012, footer, transform=axes.transAxes, va="top", size=8, alpha=0.7)
    return figure


def _colours(scene: Scene) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each node's code, and by code the colours and the markers. The last is grey."""
    colouring = scene.colouring
    colours, markers = zip(*(colouring.looks if colouring else ()), (GREY, "circle"), strict=True)
    codes = colouring.codes if colouring else np.full(scene.graph.n_nodes, -1)
    return codes, to_rgba_array(colours), np.array(markers)


def _area(radii: np.ndarray) -> np.ndarray:
    return (2 * radii * _POINTS_PER_PIXEL) ** 2


def _draw_markers(axes: Axes, scene: Scene, points: Points) -> None:
    codes, colours, markers = _colours(scene)
    rows = scene.sizes.order[::-1]
    rows = rows[points.inside[rows]]
    layers = np.where(points.lit[rows], 1 + (codes[rows] >= 0), 0)
    for layer, alpha in enumerate((_DIMMED, 0.45 if scene.colouring else 0.88, 0.88)):
        for name, (marker, stretch) in _MARKERS.items():
            some = rows[(layers == layer) & (markers[codes[rows]] == name)]
            axes.scatter(
                points.pixels[some, 0],
                points.pixels[some, 1],
                _area(points.radii[some] * stretch),
                colours[codes[some]],
                marker=marker,
                alpha=alpha,
                linewidths=0,
                rasterized=len(rows) > _VECTOR_UP_TO,
                zorder=3 if layer else 1,
            )


def _draw_density(axes: Axes, scene: Scene, points: Points) -> None:
    """A pixel has the mean colour of its nodes, and more of it the more nodes there are."""
    codes, colours, _ = _colours(scene)
    width, height = int(points.width) + 1, int(points.height) + 1
    for rows, strength in ((points.inside & ~points.lit, _DIMMED), (points.lit, 1)):
        if not rows.any():
            continue
        cells = points.pixels[rows].astype(int) @ [1, width]
        sums = [np.bincount(cells, each, width * height) for each in colours[codes[rows]].T]
        counts = sums[3]
        image = np.column_stack(sums) / counts.clip(min=1)[:, None]
        full = np.log(1 + 4 * counts[counts > 0].mean())
        image[:, 3] *= strength * (0.4 + 0.6 * np.log(counts.clip(min=1)) / full).clip(max=1)
        pixels = image.clip(0, 1).reshape(height, width, 4)
        axes.imshow(pixels, extent=(0, width, height, 0), aspect="auto", zorder=3)


def _draw_links(axes: Axes, scene: Scene, points: Points) -> None:
    def draw(
        pairs: np.ndarray, alpha: float, width: float, dashes: str = "-", z: float = 2
    ) -> None:
        lines = LineCollection(list(points.pixels[pairs]), alpha=alpha, linestyles=dashes, zorder=z)
        lines.set(color=INK[scene.style.dark][0], linewidth=width, rasterized=len(pairs) > 5000)
        axes.add_collection(lines, autolim=False)
        if scene.style.arrows and len(pairs) <= _MOST_HEADS:
            way = ways(scene.graph, pairs) if dashes == "-" else np.ones(len(pairs))
            arcs = np.where(way[:, None] < 0, pairs[:, ::-1], pairs)[way != 0]
            heads = PolyCollection(list(_heads(points, arcs)), alpha=min(3 * alpha, 0.8), zorder=z)
            heads.set(facecolor=INK[scene.style.dark][0], linewidth=0)
            axes.add_collection(heads, autolim=False)

    if scene.style.links:
        pairs = shuffled_links(scene.graph)[:MOST_LINKS]
        pairs = pairs[points.lit[pairs].any(axis=1)]
        draw(pairs, float(np.clip(4 / np.sqrt(len(pairs) or 1), 0.03, 0.25)), 0.6)
    if scene.focus is not None:
        pairs = pairs_of(scene.graph, scene.focus)[:MOST_LINKS]
        draw(pairs, float(np.clip(3 / np.sqrt(len(pairs) or 1), 0.1, 0.55)), 0.75)
    if scene.marks.pairs:
        draw(np.array(scene.marks.pairs), 0.9, 1.1, "--", 3.5)


def _heads(points: Points, arcs: np.ndarray) -> np.ndarray:
    """(m, 3, 2) corners, as static/arrows.js places them. A short arc has no room for one."""
    start, end = points.pixels[arcs[:, 0]], points.pixels[arcs[:, 1]]
    lengths = np.linalg.norm(end - start, axis=1, keepdims=True)
    along = (end - start) / lengths.clip(min=1) * _HEAD
    tip, across = start + (end - start) * 0.6 + along / 2, along[:, ::-1] * [0.4, -0.4]
    corners = np.stack([tip - along + across, tip, tip - along - across], axis=1)
    return corners[lengths[:, 0] > 2 * _HEAD]


def _font(line: Line) -> FontProperties:
    return FontProperties(
        size=line.size * _POINTS_PER_PIXEL,
        weight="bold" if line.bold else "normal",
        style="italic" if line.italic else "normal",
    )


def _draw_lettering(axes: Axes, lettering: Lettering, points: Points, dark: bool) -> None:
    (ink, paper), box = INK[dark], lettering.box
    if box.ring and not lettering.is_caption:
        point, half = points.pixels[lettering.row], np.array([box.width, box.height]) / 2
        centre = np.array([box.x, box.y])
        end = point.clip(centre - half, centre + half)
        axes.add_line(
            Line2D(*np.column_stack([point, end]), color=ink, lw=0.5, alpha=0.5, zorder=2)
        )
    halo = [patheffects.Stroke(linewidth=2.8, foreground=paper, alpha=0.9)]
    top = box.y - box.height / 2
    for line in lettering.lines:
        # A text with an effect is only outlines in an SVG, so the halo is a text of its own.
        for effects, z in ((halo, 5), ([], 6)):
            text = axes.text(box.x, top + 0.9 * line.size, line.text, fontproperties=_font(line))
            text.set(ha="center", path_effects=effects, zorder=z)
        top += line.height


def _draw_legend(axes: Axes, scene: Scene) -> None:
    colouring = scene.colouring
    if isinstance(colouring, Classes):
        names = told_apart(colouring.labels.names)
        entries = zip(
            names, colouring.looks, colouring.labels.names, colouring.labels.sizes, strict=True
        )
        keys = [
            (name, look)
            for name, look, whole, size in entries
            if size and whole in (scene.chosen or [whole])
        ]
        if (colouring.codes < 0).any() and not scene.chosen:
            keys.append((colouring.grey_name, (GREY, "circle")))
        axes.legend(
            [
                Line2D([], [], ls="", marker=_MARKERS[m][0], color=c, mew=0, ms=7)
                for _, (c, m) in keys
            ],
            [name for name, _ in keys],
            title=shortened(colouring.title, 40),
            title_fontproperties={"weight": "bold"},
            loc="upper left",
            bbox_to_anchor=(1, 1),
            ncols=len(keys) // (_LEGEND_ROWS + 1) + 1,
            alignment="left",
            frameon=False,
            handletextpad=0.1,
            columnspacing=0.8,
        )
    elif colouring:
        bar = axes.inset_axes((1.02, 0.62, 0.018, 0.3))
        ramp = ListedColormap([colour for colour, _ in colouring.looks])
        bar.imshow(np.arange(ramp.N)[::-1, None], cmap=ramp, aspect="auto", extent=(0, 1, 0, 1))
        bar.set_axis_off()
        for height, end in zip((0.02, 0.98), colouring.ends, strict=True):
            bar.text(1.4, height, shortened(end, 32), va="center")
        bar.text(0, 1.1, shortened(colouring.title, 40), weight="bold")


def _footer(scene: Scene, title: str) -> str:
    links = scene.graph.n_edges if scene.style.links else 0
    parts = [
        title,
        scene.sizes.title and f"Size: {scene.sizes.title}",
        scene.filter_text,
        f"{MOST_LINKS:,} of {links:,} links, at random" if links > MOST_LINKS else "",
        "Dashed: missing links" if scene.marks.pairs else "",
    ]
    return shortened(" · ".join(filter(None, parts)), 170)


def _all_text(scene: Scene, points: Points) -> str:
    """Whatever the figure may come to show."""
    words = [scene.filter_text, scene.sizes.title, "·…0"]
    if colouring := scene.colouring:
        words += [
            colouring.title,
            *(colouring.labels.names if isinstance(colouring, Classes) else colouring.ends),
        ]
    words += [line.text for each in letter(scene, points, lambda line: 0) for line in each.lines]
    rows = scene.sizes.order[points.inside[scene.sizes.order]][:2000]
    return "".join(words + [scene.graph.names[row] for row in rows if scene.style.names])
