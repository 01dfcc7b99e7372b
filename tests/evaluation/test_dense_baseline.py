import networkx as nx
import numpy as np
import pytest
import torch

from benchmarks.dense_baseline import DenseSDNE, seconds_to_reach
from sdne_core.graph import as_graph


def test_the_loss_is_the_papers_on_one_batch(blocks):
    model, batch = DenseSDNE(blocks, 0.001), np.arange(0, 120, 2)
    rows = blocks.adjacency[batch].toarray()
    embedding = model.encoder(model.rows[batch]).detach().numpy()
    second = np.square((model.reconstruct(batch) - rows) * np.where(rows > 0, 5, 1)).sum()
    first = (rows[:, batch] * np.square(embedding[:, None] - embedding).sum(axis=2)).sum()
    assert model.loss(torch.as_tensor(batch)).item() == pytest.approx(second + 20 * first, rel=1e-4)


def test_it_stops_at_the_target_or_gives_up():
    graph = as_graph(nx.cycle_graph(30))
    assert 0.5 <= seconds_to_reach(graph, 0.001, 0.5, give_up_after=60)[1] < 0.9
    assert seconds_to_reach(graph, 0.001, 0.5, give_up_after=0)[1] < 0.5
