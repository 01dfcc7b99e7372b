"""The map as a picture, and as a page that needs no server."""

from dataclasses import replace
from typing import BinaryIO

from sdne_core.figures.columns import COMPUTED, computed_column, usual_colour
from sdne_core.figures.page import map_page
from sdne_core.figures.scene import Scene, build_scene
from sdne_core.io.run import Run
from sdne_core.settings.maps import PROJECTIONS


def write_png(run: Run, file: BinaryIO) -> None:
    _write_picture(run, file, "png")


def write_svg(run: Run, file: BinaryIO) -> None:
    _write_picture(run, file, "svg")


def write_page(run: Run, file: BinaryIO) -> None:
    assert run.layout
    file.write(map_page(scene_of(run), run.layout.coords, _title(run)).encode())


def scene_of(run: Run) -> Scene:
    """The run's map in the run's style."""
    keys = {run.style.colour or usual_colour(run.graph), *run.style.columns} - set(run.columns)
    found = {key: computed_column(run.graph, run.embedding, key) for key in keys & set(COMPUTED)}
    style = replace(run.style, arrows=run.is_directed)
    return build_scene(run.graph, run.layout, style, run.columns | found, run.marks)


def _write_picture(run: Run, file: BinaryIO, kind: str) -> None:
    from sdne_core.figures.picture import save_picture

    assert run.layout
    save_picture(scene_of(run), run.layout.coords, _title(run), file, kind)


def _title(run: Run) -> str:
    assert run.layout
    projection, method = PROJECTIONS[run.layout.settings.projection], run.settings.title
    return f"{projection} of {run.graph.n_nodes:,} nodes, embedded by {method}"
