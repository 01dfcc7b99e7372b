"""The panel that follows one node through the network, epoch by epoch."""

from typing import Any

import streamlit as st

from sdne_core.figures.network import network_view
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import FollowNode, Loaded
from sdne_core.models.steps import TRAINING
from sdne_core.settings.declaration import Method
from sdne_ui.components.text import caption, heading
from sdne_ui.explore import picking
from sdne_ui.explore.panels import NETWORK, Panel

_TYPICAL_LINKS = 8


class Inside(Panel):
    title, group = "Inside", NETWORK

    @classmethod
    def suits(cls, method: Method, loaded: Loaded) -> bool:
        return method.decodes

    @property
    def _request(self) -> FollowNode:
        """With no node chosen, one whose links all fit in the picture."""
        row = picking.selected_row(self.selection, self.loaded)
        usual = int(abs(self.loaded.graph.degrees - _TYPICAL_LINKS).argmin())
        return FollowNode(self.train, usual if row is None else row)

    def wants(self) -> dict[Any, Lane | None]:
        return {self._request: Lane.LIVE} if self.shown.trained else {}

    def takes_click(self, rows: list[int]) -> bool:
        picking.pick(self.tab, self.loaded, {"click": rows})
        return True

    def draw(self) -> None:
        request, step = self._request, self.shown.steps[-1] if self.shown.steps else None
        epoch = step.epoch if step and step.phase == TRAINING else None
        at = "" if epoch is None else f"at epoch {epoch} · "
        heading(picking.label_of(self.loaded, request.row), f"{at}click the map for another node")
        if (passes := self.result(request)) is None:
            return
        if epoch in passes:
            terms = self.train.settings.method.terms
            st.html(network_view(passes[epoch], self.loaded.graph.names, terms))
        elif len(passes) > 1:
            caption("The network appears when training starts.")
        else:
            caption("A long or a reopened run shows only its last epoch here.")
