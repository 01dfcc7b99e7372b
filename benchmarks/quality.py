"""SDNE at its default settings, beside random weights and its own start."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from statistics import fmean
from typing import Any

from benchmarks.tables import SEEDS, graph, markdown
from sdne_core import SDNE
from sdne_core.evaluation.classification import score_classification
from sdne_core.evaluation.links import hide_links, score_links
from sdne_core.evaluation.quick import HiddenLinks
from sdne_core.evaluation.ranking import sample_rows
from sdne_core.evaluation.reconstruction import reconstruction_map
from sdne_core.models.training import train
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.methods import RANDOM, UNTRAINED, compared_settings
from sdne_core.settings.sdne import SDNESettings

_GRAPHS = (
    "karate",
    "email",
    "wiki",
    "cora",
    "airports",
    "grqc",
    "lastfm",
    "blogcatalog",
    "facebook",
    "github",
)
_RELEASE_0_2 = SDNESettings.from_stored({"alpha": 1})


def micro_f1(model: Any, name: str, seed: int) -> float:
    """Half the labels for training, over five splits."""
    return score_classification(model.embedding_, graph(name).labels, splits=5, seed=seed).micro


def decoder_map(model: Any, name: str) -> float:
    return reconstruction_map(model.decoder_logits, graph(name), sample_rows(graph(name).adjacency))


def link_precision(preset: str, seed: int, **settings: Any) -> float:
    training, hidden = hide_links(graph("grqc"), 0.15, seed)
    model = SDNE.preset(preset, random_state=seed, **settings).fit(training)
    return score_links(model.link_scores, training, hidden).precision[500]


def _mean(name: str, score: Callable[[Any, int], float], settings: ModelSettings) -> float:
    return fmean(score(_fit(name, replace(settings, random_state=seed)), seed) for seed in SEEDS)


@lru_cache(maxsize=len(SEEDS))
def _fit(name: str, settings: ModelSettings) -> Any:
    return train(graph(name), settings)


def _hidden_link_map(name: str, settings: ModelSettings) -> float:
    links = HiddenLinks(graph(name))
    return fmean(
        links.score(train(links.training, replace(settings, random_state=seed))) for seed in SEEDS
    )


def _row(name: str) -> list[Any]:
    def f1(settings: ModelSettings) -> float | str:
        if not graph(name).labels:
            return ""
        return _mean(name, lambda model, seed: micro_f1(model, name, seed), settings)

    usual = SDNESettings()
    controls = [f1(compared_settings(control, usual)) for control in (RANDOM, UNTRAINED)]
    trained = [f1(usual), _mean(name, lambda model, _: decoder_map(model, name), usual)]
    hidden = [_hidden_link_map(name, settings) for settings in (usual, _RELEASE_0_2)]
    return [name, *controls, *trained, *hidden]


def table() -> str:
    f1 = ["Micro-F1, random weights", "The start", "**Trained**"]
    hidden = ["**Hidden-link MAP**", "At 0.2.0's settings"]
    scores = markdown(["Graph", *f1, "Decoder MAP", *hidden], map(_row, _GRAPHS))
    precision = fmean(link_precision("links", seed) for seed in SEEDS)
    return f'{scores}\n\nOn GrQc, the "links" preset has a link precision@500 of {precision:.3f}.'
