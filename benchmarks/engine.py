"""A whole default fit, against the time that the dense baseline needs for the same decoder MAP."""

from statistics import median

from benchmarks.dense_baseline import seconds_to_reach
from benchmarks.quality import decoder_map
from benchmarks.tables import at_least, graph, markdown, timed
from sdne_core import SDNE

_TARGETS = {"cora": 20, "wiki": None, "grqc": 40, "blogcatalog": 40}
_CLEAR_RATIO = 60


def table() -> str:
    rows = []
    SDNE().fit(graph("email"))
    for name, target in _TARGETS.items():
        fits = [timed(SDNE().fit, graph(name)) for _ in range(5)]
        ours, quality = median(seconds for seconds, _ in fits), decoder_map(fits[0][1], name)
        theirs, reached = seconds_to_reach(graph(name), quality, _CLEAR_RATIO * ours)
        more = "over " * (reached < quality)
        ratio = at_least(theirs / ours, target, ".1f") if target else f"{theirs / ours:.1f}"
        rows.append([name, quality, f"{ours:.2f}", f"{more}{theirs:.1f}", reached, more + ratio])
    headings = [
        "Graph",
        "Decoder MAP",
        "Our seconds",
        "Dense seconds",
        "Dense MAP by then",
        "Ratio (target)",
    ]
    return markdown(headings, rows)
