"""A cache for what is derived from a finished map, which lasts exactly as long as that map.

A class has hundreds of small maps in use and a researcher one huge one, so no count would suit.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from sdne_core.graph import Graph, Hypergraph
from sdne_core.projection.layout import Layout

P = ParamSpec("P")
T = TypeVar("T")
OfLayout = Callable[Concatenate[Graph | Hypergraph, Layout, P], T]


def per_layout(function: OfLayout[P, T]) -> OfLayout[P, T]:
    answers: WeakKeyDictionary[Layout, dict[Hashable, T]] = WeakKeyDictionary()

    @wraps(function)
    def cached(graph: Graph | Hypergraph, layout: Layout, /, *rest: P.args, **named: P.kwargs) -> T:
        known, key = answers.setdefault(layout, {}), (graph, *rest, *named.items())
        if key not in known:
            known[key] = function(graph, layout, *rest, **named)
        return known[key]

    return cached
