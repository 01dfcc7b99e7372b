"""The row of score cards, and the sentence that says what a change did."""

from collections.abc import Mapping, Sequence

from sdne_core.evaluation.scores import SCORES, shared_scores
from sdne_core.graph import Graph, Hypergraph
from sdne_core.settings.base import Settings
from sdne_core.settings.declaration import Method
from sdne_core.settings.maps import PROJECTIONS

Scores = Mapping[str, float]
_CARDS = (
    "hidden_link_map",
    "hyperedge_auc",
    "decoder_map",
    "cosine_map",
    "f1",
    "kl",
    "preservation",
    "links_kept",
    "spread",
)
_CONTROL_HELP = {
    "random": "with random weights",
    "start": "at the start that training sets out from",
}
_SAMPLED = " A card samples a large graph, so Evaluate's score can differ a little."
_VISIBLE, _WORTH_SAYING = 0.0005, 0.005


def card_keys(method: Method, graph: Graph | Hypergraph) -> list[str]:
    """One score of the training links is enough: the decoder's, where there is one."""
    keys = [key for key in _CARDS if key != "cosine_map" or not method.decodes]
    keys = [key for key in keys if graph.n_edges or key not in ("cosine_map", "links_kept")]
    return shared_scores(keys, [method], bool(graph.labels))


def score_cards(
    keys: Sequence[str],
    now: Scores,
    previous: Scores,
    controls: Mapping[str, Scores],
    pending: bool = False,
) -> str:
    """As HTML. A score that is not known is a dash, which pulses while it is `pending`.

    `controls` are the same network before training, by name.
    """
    cards = []
    for key in keys:
        kind, value, before = SCORES[key], now.get(key), previous.get(key)
        change = ""
        if value is not None and before is not None and abs(value - before) >= _VISIBLE:
            verdict = ("worse", "", "better")[1 + kind.better * (1 if value > before else -1)]
            arrow = "▲" if value > before else "▼"
            change = (
                f'<span class="score-change {verdict}">{arrow}{_text(abs(value - before))}</span>'
            )
        known = (
            {name: scores.get(key) for name, scores in controls.items()} if not kind.of_map else {}
        )
        below = " · ".join(f"{name} {_text(score, 2)}" for name, score in known.items())
        untrained = " and ".join(
            f"{_text(score)} {_CONTROL_HELP[name]}" for name, score in known.items()
        )
        cards.append(
            f'<div class="score{" pending" * (value is None and pending)}" data-score="{key}" '
            f'tabindex="0"><div class="score-name">{kind.title}</div>'
            f'<span class="score-value">{_text(value)}</span>{change}'
            + f'<div class="score-start">{below or "of the map"}</div>' * bool(controls)
            + f'<div class="score-help">{kind.help} The arrow is the change from the previous run.'
            + f" With no training it is {untrained}." * bool(known)
            + _SAMPLED * (bool(kind.better) and not kind.of_map)
            + "</div></div>"
        )
    return f'<div class="scores">{"".join(cards)}</div>'


def change_sentence(
    keys: Sequence[str], settings: Sequence[tuple[Settings, Settings]], before: Scores, now: Scores
) -> str:
    """What was changed, what that did to the first score, and which other score moved most.

    `settings` holds each group of settings as it was and as it is.
    """
    changes = [text for old, new in settings for text in _changes(old, new)]
    moves = {key: now[key] - before[key] for key in keys if key in now and key in before}
    # Spread has its own scale, and is no measure of quality.
    first, *others = [key for key in moves if SCORES[key].better] or [""]
    if not changes or not first:
        return ""

    def clause(key: str) -> str:
        title = SCORES[key].title
        title = title if title[1].isupper() else title[0].lower() + title[1:]
        if abs(moves[key]) < _WORTH_SAYING:
            return f"{title} stayed near {now[key]:.2f}"
        verb = "rose" if moves[key] > 0 else "fell"
        return f"{title} {verb} from {before[key]:.3f} to {now[key]:.3f}"

    # The map's scores speak only where the embedding's have nothing to say.
    moved = [key for key in others if abs(moves[key]) >= _WORTH_SAYING]
    most = max(moved, key=lambda key: (not SCORES[key].of_map, abs(moves[key])), default=None)
    cause = ", ".join(changes) if len(changes) < 3 else f"{len(changes)} settings changed"
    return f"{cause}: {clause(first)}, and {clause(most) if most else 'no other score moved'}."


def _changes(old: Settings, new: Settings) -> list[str]:
    if type(old) is not type(new):
        return ["Another method"]
    was, now = _shown(old), _shown(new)
    return [
        "Trained further" if name == "changes" else f"{spec.label} {was[name]} → {now[name]}"
        for name, spec in new.specs().items()
        if was[name] != now[name] and (name != "changes" or now[name])
    ]


def _shown(settings: Settings) -> dict[str, str]:
    return {
        name: PROJECTIONS[text] if name == "projection" else text
        for name, text in settings.text().items()
    }


def _text(value: float | None, digits: int = 3) -> str:
    return "–" if value is None else f"{value:.{digits if value < 10 else 1}f}"
