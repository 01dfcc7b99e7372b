"""Which names and captions a picture gets, and where. static/lettering.js is its twin."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sdne_core.figures.captions import has_names
from sdne_core.figures.placement import Box, Placer
from sdne_core.figures.scene import Scene, neighbours_of
from sdne_core.figures.text import shortened

NAME_SIZE, CAPTION_SIZE = 12, 15
FEW_POINTS = 150
_FINE_FROM_ZOOM = 2.5
_AREA_PER_NAME, _USUAL_WIDTH = 10_000, 70
_MANY_ASKED, _MOST_TRIED = 80, 600
_LONGEST_NAME = 28
_SMALL_GROUP, _TWINS_APART = 12, 100
_LINE = 1.15


@dataclass(frozen=True)
class Line:
    text: str
    size: float = NAME_SIZE
    bold: bool = False
    italic: bool = False

    @property
    def height(self) -> float:
        return self.size * _LINE


@dataclass(frozen=True)
class Lettering:
    """Lines that are centred in `box`, and belong to the node in `row`."""

    lines: list[Line]
    box: Box
    row: int
    is_caption: bool


@dataclass(frozen=True, eq=False)
class Points:
    """The nodes in a frame of this size. `lit` ones are inside it, and not dimmed."""

    width: float
    height: float
    scale: float
    zoom: float
    pixels: np.ndarray
    radii: np.ndarray
    inside: np.ndarray
    lit: np.ndarray


def letter(scene: Scene, points: Points, width_of: Callable[[Line], float]) -> list[Lettering]:
    """Names that were asked for come first, then captions, then names by importance."""
    placer, placed = Placer(points.width, points.height), []
    few = points.inside.sum() <= FEW_POINTS
    if few:
        for row in np.flatnonzero(points.lit).tolist():
            placer.block(Box(*points.pixels[row], *[1.6 * points.radii[row]] * 2))

    def put(
        lines: list[Line], row: int, rings: int, padding: float, reach: float | None = None
    ) -> bool:
        """A caption has a `reach`. It stands on its group, or above one that it would hide."""
        size = (max(map(width_of, lines)) + 2, sum(line.height for line in lines))
        point, gap = points.pixels[row], points.radii[row] + 2
        if reach is not None and reach < _SMALL_GROUP:
            point = point - [0, 1.5 * reach + gap + size[1] / 2]
        if box := placer.place(point, size, gap if reach is None else None, rings, padding):
            placed.append(Lettering(lines, box, row, reach is not None))
        return bool(box)

    def name(row: int, bold: bool = False) -> Line:
        return Line(shortened(scene.graph.names[row], _LONGEST_NAME), bold=bold)

    chosen, related = _asked_for(scene)
    asked = [row for row in dict.fromkeys(chosen + related) if points.inside[row]][:_MOST_TRIED]
    # A name may move far from its node, unless a hub would then fill the frame with lines.
    rings = 14 if len(asked) <= _MANY_ASKED else 4
    for row in asked:
        put([name(row, row in chosen)], row, 14 if row in chosen else rings, 0)
    sparse = points.lit.sum() <= FEW_POINTS
    # A caption would hide the few nodes that a filter has left.
    if scene.captions and (not sparse or scene.allowed().all()):
        allowed = points.inside & scene.allowed()
        for each in scene.captions[-1 if points.zoom >= _FINE_FROM_ZOOM else 0]:
            lines = [
                Line(each.title, CAPTION_SIZE, True),
                *[Line(each.detail, italic=True)] * bool(each.detail),
            ]
            twins = points.pixels[[other.row for other in placed if other.lines == lines]]
            if (
                allowed[each.row]
                and (np.hypot(*(twins - points.pixels[each.row]).T) > _TWINS_APART).all()
            ):
                put(lines, each.row, 7 if few else 3, 2, each.reach * points.scale)
    if scene.style.names and (few or has_names(scene.graph)):
        rows = scene.sizes.order[points.lit[scene.sizes.order]][:_MOST_TRIED]
        room = (
            len(rows)
            if sparse
            else points.width * points.height * min(points.zoom, 9) ** 0.5 / _AREA_PER_NAME
        )
        written = {line.text for each in placed for line in each.lines}
        for row in rows[~np.isin(rows, asked)]:
            if room > 0 and (sparse or name(row).text not in written):
                if put([name(row)], row, 1 if few else 0, 0 if sparse else 5) and not sparse:
                    room -= max(1, placed[-1].box.width / _USUAL_WIDTH)
                written.add(name(row).text)
    return placed


def _asked_for(scene: Scene) -> tuple[list[int], list[int]]:
    """The selected and pinned nodes; and the selected one's neighbours, and the marked pairs."""
    pins, paired = scene.graph.rows_of(scene.style.pins), np.ravel(scene.marks.pairs).tolist()
    if scene.focus is None:
        return pins, paired
    return [scene.focus, *pins], paired + neighbours_of(scene.graph, scene.focus).tolist()
