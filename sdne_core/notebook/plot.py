"""The dashboard's map as the output of a notebook's cell."""

import os
from dataclasses import dataclass, fields, replace
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from sdne_core.errors import InputError
from sdne_core.figures.style import MapStyle
from sdne_core.io.exports import export, write_export
from sdne_core.io.run import Run
from sdne_core.models.base import Embedder
from sdne_core.notebook.tables import find_row
from sdne_core.pipeline.stages import draw
from sdne_core.projection.layout import Layout
from sdne_core.settings.maps import MapSettings

# Each model's latest map and the vectors that it shows, so that a new colour needs no new t-SNE.
_latest: WeakKeyDictionary[Embedder, tuple[np.ndarray, Layout]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Plot:
    """A map that shows itself in Jupyter, with no server and no network."""

    run: Run
    height: int
    html: str

    @property
    def layout(self) -> Layout:
        assert self.run.layout
        return self.run.layout

    def save(self, path: str | os.PathLike[str]) -> None:
        """As .html, .png or .svg, or as .csv for the coordinates."""
        export(self.run, path, kind=f"map{Path(path).suffix.lower()}")

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Map" srcdoc="{escape(self.html)}" sandbox="allow-scripts" '
            f'style="width: 100%; height: {int(self.height)}px; border: 0"></iframe>'
        )

    def __repr__(self) -> str:
        return f"Plot({self.run.graph.n_nodes:,} nodes; save it with .save('map.html'))"


def plot(model: Embedder, height: int, **options: Any) -> Plot:
    looks, drawing = [field.name for field in fields(MapStyle)], list(MapSettings.specs())
    if unknown := options.keys() - {*looks, *drawing}:
        choices = ", ".join([*drawing, *looks])
        raise InputError(f"plot has no option {min(unknown)!r}. Choose from: {choices}.")
    graph = model.graph_
    style = MapStyle(**{name: options[name] for name in looks if name in options})

    def id_of(node: object) -> str:
        return graph.unique_ids[find_row(graph, node)]

    node = None if style.node is None else id_of(style.node)
    style = replace(style, node=node, pins=tuple(map(id_of, style.pins)))
    settings = MapSettings(**{name: options[name] for name in drawing if name in options})
    run = Run.of(model, _layout(model, settings), style=style)
    write_export(run, "map.html", page := BytesIO())
    return Plot(run, height, page.getvalue().decode())


def _layout(model: Embedder, settings: MapSettings) -> Layout:
    embedding, layout = _latest.get(model, (None, None))
    if not layout or embedding is not model.embedding_ or layout.settings != settings.relevant():
        seed = model.settings.random_state
        layout = draw(model.graph_, model.embedding_, settings, seed, lambda frame: None)
        _latest[model] = model.embedding_, layout
    return layout
