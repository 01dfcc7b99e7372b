"""What some lessons show under their map."""

from typing import Any

from sdne_core.figures.curves import loss_curves
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Communities, Reconstruction
from sdne_ui.components.mount import chart
from sdne_ui.explore.decoder_panels import matrices
from sdne_ui.explore.network_panel import Inside
from sdne_ui.explore.panels import Losses, Panel, below_cards


class Matrices(Panel):
    def wants(self) -> dict[Any, Lane | None]:
        decoded = [Reconstruction(self.train)] * self.shown.at_end
        return dict.fromkeys([Communities(self.train.load), *decoded], Lane.QUICK)

    def draw(self) -> None:
        communities = self.jobs[Communities(self.train.load)].result
        if (pair := self.result(Reconstruction(self.train))) and communities is not None:
            chart("matrices", matrices(self.loaded, communities, *pair), below_cards(0.42, 15))


class Learning(Losses):
    def wants(self) -> dict[Any, Lane | None]:
        return dict.fromkeys(self.run.learning, Lane.QUICK)

    def draw(self) -> None:
        if curves := self.result(self.run.learning[0]):
            figure = loss_curves(
                self.shown.steps, learning=dict(reversed(curves.items())), terms=False
            )
            chart("learning", figure, below_cards(0.5, 15))


PANELS: dict[str, type[Panel]] = {"matrices": Matrices, "inside": Inside, "learning": Learning}
