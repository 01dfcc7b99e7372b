"""Graphs and triples with planted structure, in time linear in their size."""

from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.graph import Graph, Hypergraph, as_graph
from sdne_core.settings.datasets import PlantedSettings, PlantedTriplesSettings

TRIPLE_TYPES = ("user", "item", "tag")


def planted_graph(settings: PlantedSettings) -> Graph:
    """Equal communities, with a share `mixing` of the links running between them."""
    n, groups = settings.size, settings.communities
    random = np.random.default_rng(settings.seed)
    community = np.arange(n) * groups // n
    sizes = np.bincount(community)
    starts = np.cumsum(sizes) - sizes

    # Every node starts a link in turn, so that none is left isolated.
    source = np.arange(round(n * settings.mean_degree / 2)) % n
    start, size = starts[community[source]], sizes[community[source]]
    inside = start + (source - start + random.integers(1, size)) % size
    outside = (start + random.integers(size, n)) % n
    target = np.where(random.random(len(source)) < settings.mixing, outside, inside)

    links = sp.csr_matrix((np.ones(len(source), bool), (source, target)), shape=(n, n))
    nodes = pd.DataFrame({"community": community + 1})
    return replace(as_graph(links), nodes=nodes, class_column="community")


def planted_triples(settings: PlantedTriplesSettings) -> Hypergraph:
    """Triples inside one community, of which an even number of nodes are on its side B.

    Any two sides occur together equally often, so only a whole triple shows the rule.
    """
    n, groups = settings.size, 2 * settings.communities
    random = np.random.default_rng(settings.seed)
    count = round(n * settings.mean_degree)

    sides = random.integers(2, size=(count, 3))
    sides[:, 2] = sides[:, 0] ^ sides[:, 1]
    group = 2 * random.integers(settings.communities, size=(count, 1)) + sides
    # Node i of each type is in group i mod `groups`.
    triples = group + groups * random.integers((n - group + groups - 1) // groups)
    noisy = random.random(count) < settings.mixing
    triples[noisy] = random.integers(n, size=(noisy.sum(), 3))

    table = pd.DataFrame(triples, columns=TRIPLE_TYPES).drop_duplicates()
    cut = round(0.8 * len(table))
    hypergraph = Hypergraph.from_table(table[:cut], held_out=table[cut:])
    numbers = map(int, hypergraph.node_ids)
    names = [f"{number % groups // 2 + 1}{'AB'[number % 2]}" for number in numbers]
    nodes = hypergraph.nodes.assign(group=names)
    return replace(hypergraph, nodes=nodes, class_column="group")
