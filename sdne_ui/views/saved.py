"""Taking up a saved run's settings, so that the stage shows its weights and does not train anew."""

import streamlit as st

from sdne_core.jobs.requests import Draw, Load, SavedSettings, Train
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.sdne import SDNESettings
from sdne_ui.desk import Desk, desk
from sdne_ui.live import wait_for
from sdne_ui.server import ask, visitor
from sdne_ui.shell import go_to
from sdne_ui.visitor import OPENED


def saved_draw(source: GraphSource) -> Draw:
    """The run in this file. Until it has been read, the page shows why not and stops."""
    assert source.path
    job = ask("saved run", SavedSettings(source.path))
    if not wait_for(job, "Opening the saved run…"):
        st.stop()
    settings, map_settings = job.result
    source = GraphSource(path=source.path, hyper=isinstance(settings, DHNESettings))
    return Draw(Train(Load(source), settings), map_settings)


def open_run(dataset: str, draw: Draw) -> None:
    """Go to the page that shows this run. A baseline's is Compare."""
    hyper = draw.train.load.source.hyper
    if hyper or isinstance(draw.train.settings, SDNESettings):
        desk(hyper, read_url=False).restore(dataset, draw)
        go_to("hypergraphs" if hyper else "explore")
    mine = desk(read_url=False)
    mine.restore(dataset, Draw(Train(draw.train.load, mine.settings), mine.map_settings))
    mine.compared = [*mine.compared[-3:], visitor().remember(mine.dataset, draw, {})]
    go_to("compare")


def adopt_opened_run(mine: Desk) -> None:
    """`sdne FILE` on a saved run opens that run, and not just its graph."""
    if mine.dataset == OPENED and (source := visitor().graphs[OPENED]).saved_run:
        draw = saved_draw(source)
        mine.choose(next(key for key in mine.choices if key != OPENED))
        open_run(OPENED, draw)
