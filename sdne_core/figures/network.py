"""One node on its way through an autoencoder, as HTML."""

from collections.abc import Sequence
from html import escape

import numpy as np

from sdne_core.models.node_pass import NodePass
from sdne_core.settings.declaration import Term

_MOST_UNITS = 128


def network_view(passed: NodePass, names: Sequence[str], terms: Sequence[Term]) -> str:
    """`names` are those of all nodes."""
    hits, misses, false = passed.counts
    links = "".join(_chip(names[row], "link") for row in passed.links)
    more = _more(hits + misses - len(passed.links))
    stages = [
        _stage("Its row of links", f"{hits + misses:,} of {len(names):,} nodes", links + more)
    ]
    for number, layer in enumerate(passed.layers):
        title = (
            "Its code: the embedding"
            if number == passed.code
            else "Encoder layer"
            if number < passed.code
            else "Decoder layer"
        )
        stages.append(
            _stage(title, f"{len(layer)} numbers", _strip(layer), "code" * (number == passed.code))
        )
    decoded = [
        _chip(names[row], "hit" if hit else "miss", output)
        for row, output, hit in zip(
            passed.links, passed.link_outputs, passed.link_hits, strict=True
        )
    ]
    invented = [
        _chip(names[row], "false", output)
        for row, output in zip(passed.false_links, passed.false_outputs, strict=True)
    ]
    key = (
        f'<i class="hit">{hits:,} hit</i> <i class="miss">{misses:,} missed</i> '
        f'<i class="false">{false:,} false</i>'
    )
    chips = "".join([*decoded, more, *invented, _more(false - len(invented))])
    stages.append(_stage("Its reconstruction", key, chips))
    shares = "".join(
        f'<span class="{term.colour}"><b>{term.name}</b> {passed.shares[term.name]:.2%}</span>'
        for term in terms
        if term.name in passed.shares
    )
    usual = f"an average node has {1 / len(names):.2%}"
    footer = _stage("Its share of each loss term", usual, shares, "shares")
    return f'<div class="network">{"".join(stages)}</div>{footer}'


def _stage(title: str, detail: str, body: str, kind: str = "") -> str:
    return (
        f'<div class="network-stage {kind}"><div><b>{title}</b> <span>{detail}</span></div>'
        f'<div class="network-body">{body}</div></div>'
    )


def _chip(name: str, kind: str, output: float | None = None) -> str:
    title = escape(name) + ("" if output is None else f": {output:.2f}")
    return f'<i class="{kind}" style="--bar:{output or 0:.0%}" title="{title}">{escape(name)}</i>'


def _more(count: int) -> str:
    return f"<span>and {count:,} more</span>" * (count > 0)


def _strip(values: np.ndarray) -> str:
    """Amber for a positive unit and violet for a negative one, stronger as it nears ±1."""
    cells = "".join(
        f'<u class="{"up" if value > 0 else "down"}" title="{value:.2f}" '
        f'style="opacity:{min(abs(value), 1) ** 0.5:.2f}"></u>'
        for value in values[:_MOST_UNITS].tolist()
    )
    return f'<div class="units">{cells}</div>'
