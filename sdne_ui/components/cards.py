"""The row of score cards."""

from collections.abc import Mapping, Sequence

from sdne_core.evaluation.scores import SCORES


def score_cards(
    names: Sequence[str],
    now: Mapping[str, float],
    previous: Mapping[str, float],
    start: Mapping[str, float] | None,
    pending: bool,
) -> str:
    """As HTML. A score that is not known is a dash, which pulses while it is `pending`."""
    cards = []
    for name in names:
        kind, value, before = SCORES[name], now.get(name), previous.get(name)
        change = ""
        if value is not None and before is not None and abs(value - before) >= 0.0005:
            verdict = ("worse", "", "better")[1 + kind.better * (1 if value > before else -1)]
            arrow = "▲" if value > before else "▼"
            change = (
                f'<span class="score-change {verdict}">{arrow}{_text(abs(value - before))}</span>'
            )
        at_start = (
            ""
            if start is None
            else f'<div class="score-start">start: {_text(start.get(name))}</div>'
        )
        cards.append(
            f'<div class="score{" pending" * (value is None and pending)}" data-score="{name}" '
            f'tabindex="0"><div class="score-name">{kind.title}</div>'
            f'<span class="score-value">{_text(value)}</span>{change}{at_start}'
            f'<div class="score-help">{kind.help} The arrow is the change from the previous '
            "run.</div></div>"
        )
    return f'<div class="scores">{"".join(cards)}</div>'


def _text(value: float | None) -> str:
    return "–" if value is None else f"{value:.{3 if value < 10 else 1}f}"
