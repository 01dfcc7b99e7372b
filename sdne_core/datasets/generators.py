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
    return replace(as_graph(links), arcs=None, nodes=nodes, class_column="community")


def planted_triples(settings: PlantedTriplesSettings) -> Hypergraph:
    """Groups stand in a ring. Two nodes of a triple share a group, and one is in the next.

    Pairs show which groups are neighbours, but three nodes of one group, or two ahead of one, have
    equally likely pairs and are no triple. Every node is equally popular.
    """
    n, groups = settings.size, settings.groups
    random = np.random.default_rng(settings.seed)
    count = round(n * settings.mean_degree)

    ahead = random.integers(3, size=(count, 1)) == np.arange(3)
    group = (random.integers(groups, size=(count, 1)) + ahead) % groups
    # Node i of each type is in group i mod `groups`.
    triples = group + groups * random.integers((n - group + groups - 1) // groups)
    noisy = random.random(count) < settings.noise
    triples[noisy] = random.integers(n, size=(noisy.sum(), 3))

    table = pd.DataFrame(triples, columns=TRIPLE_TYPES).drop_duplicates()
    cut = round(0.8 * len(table))
    hypergraph = Hypergraph.from_table(table[:cut], held_out=table[cut:])
    nodes = hypergraph.nodes.assign(group=np.array(hypergraph.node_ids, int) % groups + 1)
    return replace(hypergraph, nodes=nodes, class_column="group")
