"""The row of scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import streamlit as st


@dataclass(frozen=True)
class ScoreCard:
    """`better` is the sign of a change for the better, or 0 where neither is."""

    title: str
    help: str
    better: int = 1


SCORES = {
    "map": ScoreCard(
        "Decoder MAP",
        "How well the decoder ranks each node's true links first; higher is better, up to 1.",
    ),
    "f1": ScoreCard(
        "Micro-F1",
        "How well a classifier trained on half the labels finds the rest from the vectors; "
        "higher is better.",
    ),
    "held-out AUC": ScoreCard(
        "Held-out AUC",
        "How often a held-out hyperedge outscores a false one; higher is better, and 0.5 is "
        "chance.",
    ),
    "kl": ScoreCard(
        "KL",
        "How far the map distorts the embedding, not how good the embedding is; lower is better.",
        -1,
    ),
    "preservation": ScoreCard(
        "Neighbours kept",
        "The share of a node's 10 nearest in the embedding that stay so on the map; higher is "
        "better.",
    ),
    "accuracy": ScoreCard(
        "10-NN accuracy",
        "How often a node's 10 nearest on the map vote for its own label; higher is better.",
    ),
    "spread": ScoreCard(
        "Spread",
        "The raw size of the embedding, which the map hides; no size is best, but near 0 it has "
        "collapsed.",
        0,
    ),
}
NEED_LABELS = ("f1", "accuracy")


def score_row(
    names: Sequence[str],
    now: Mapping[str, float],
    previous: Mapping[str, float],
    start: Mapping[str, float] | None,
    pending: bool,
) -> None:
    """While a score is `pending`, its previous value stands in, faded."""
    cards = []
    for name in names:
        card, value, before = SCORES[name], now.get(name), previous.get(name)
        stale = value is None and pending
        change = ""
        if value is not None and before is not None and abs(value - before) >= 0.0005:
            verdict = ("worse", "", "better")[1 + card.better * (1 if value > before else -1)]
            arrow = "▲" if value > before else "▼"
            change = (
                f'<span class="score-change {verdict}">{arrow}{_text(abs(value - before))}</span>'
            )
        at_start = (
            ""
            if start is None
            else f'<div class="score-start">epoch 0: {_text(start.get(name))}</div>'
        )
        cards.append(
            f'<div class="score{" stale" * stale}" data-score="{name}" tabindex="0">'
            f'<div class="score-name">{card.title}</div>'
            "<span "
            f'class="score-value">{_text(before if stale else value)}</span>{change}{at_start}'
            f'<div class="score-help">{card.help} The arrow is the change from the previous '
            "run.</div></div>"
        )
    st.html(f'<div class="scores">{"".join(cards)}</div>')


def _text(value: float | None) -> str:
    return "–" if value is None else f"{value:.{3 if value < 10 else 1}f}"
