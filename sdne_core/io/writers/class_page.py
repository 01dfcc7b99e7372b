"""One HTML file whose sliders move over a grid of finished runs, with the dashboard's own parts."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, BinaryIO

import numpy as np

from sdne_core.evaluation.scores import SCORES
from sdne_core.figures.cards import card_keys, change_sentence, score_cards
from sdne_core.figures.curves import loss_curves
from sdne_core.figures.map_data import MapData, coords_data, map_data
from sdne_core.figures.page import standalone_page
from sdne_core.figures.sliders import formula, response_curve, slider_data
from sdne_core.io.run import Run
from sdne_core.io.writers.pictures import scene_of


def write_class_page(
    runs: Sequence[Run],
    stops: Mapping[str, Mapping[Any, str]],
    opening: Run,
    title: str,
    file: BinaryIO,
) -> None:
    """`runs` has one for each combination of `stops`, the last slider varying fastest.

    Arrows and the sentence compare each run with the `opening` one.
    """
    settings, data = opening.settings, MapData()
    keys, before = card_keys(settings.method, opening.graph), opening.all_scores()
    shared = data.include(map_data(scene_of(opening), links_of_every_node=True))

    def parts(run: Run) -> dict[str, Any]:
        assert run.layout
        scores, own = run.all_scores(), data.include(map_data(scene_of(run)))
        sentence = change_sentence(keys, [(settings, run.settings)], before, scores)
        return {
            "map": {key: value for key, value in own.items() if value != shared[key]}
            | {
                "coords": data.include(coords_data(run.layout.coords)),
                "note": run.stop_reason,
                "hint": sentence or title,
            },
            "cards": score_cards(keys, scores, before, {}),
            "formula": formula(run.settings),
            "losses": loss_curves(run.history),
        }

    shape = [len(each) for each in stops.values()]
    grid = np.reshape([run.all_scores().get(keys[0], np.nan) for run in runs], shape)
    # For each slider, its curve at every position of the others.
    curves = [
        [
            response_curve(SCORES[keys[0]], [None if np.isnan(v) else float(v) for v in line])
            for line in np.moveaxis(grid, axis, -1).reshape(-1, length)
        ]
        for axis, length in enumerate(shape)
    ]
    sliders = [
        slider_data(slider, settings.specs()[name], stops[name], getattr(settings, name))
        for slider in settings.method.sliders
        if (name := slider.setting) in stops
    ]
    data.content = {
        "map": shared,
        "sliders": sliders,
        "curves": curves,
        "runs": list(map(parts, runs)),
    }
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    file.write(standalone_page("class_page.js", title, data, libraries=[plotly]).encode())
