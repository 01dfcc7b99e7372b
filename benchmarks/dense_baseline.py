"""SDNE as other implementations run it, on dense rows: the yardstick for training speed.

One leaky-ReLU layer of 128 and a leaky-ReLU output, batches of 200, Adam, β 5, and α 20 on the
links inside a batch. These are the defaults of OpenNE's PyTorch branch. Its learning rate of 0.001
is only one of those that are tried.
"""

import time
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn

from sdne_core.evaluation.ranking import sample_rows
from sdne_core.evaluation.reconstruction import reconstruction_map
from sdne_core.graph import Graph

DIMENSION, BATCH, ALPHA, BETA = 128, 200, 20.0, 5.0
LEARNING_RATES = (0.003, 0.01, 0.001, 0.03)
_CHECK_GROWTH = 1.02
_SCREEN_ROWS, _SCREEN_MARGIN = 500, 0.05


class DenseSDNE:
    def __init__(self, graph: Graph, rate: float, seed: int = 0) -> None:
        torch.manual_seed(seed)
        self.rows = torch.from_numpy(graph.adjacency.toarray())
        self.rows /= self.rows.max()
        self.encoder = nn.Sequential(nn.Linear(graph.n_nodes, DIMENSION), nn.LeakyReLU())
        self.decoder = nn.Sequential(nn.Linear(DIMENSION, graph.n_nodes), nn.LeakyReLU())
        weights = [*self.encoder.parameters(), *self.decoder.parameters()]
        self.optimiser = torch.optim.Adam(weights, lr=rate, fused=True)

    def loss(self, batch: torch.Tensor) -> torch.Tensor:
        rows = self.rows[batch]
        embedding = self.encoder(rows)
        emphasis = rows.sign() * (BETA - 1) + 1
        second_order = ((self.decoder(embedding) - rows) * emphasis).square().sum()
        inside = rows[:, batch]
        laplacian = torch.diag(inside.sum(dim=1)) - inside
        first_order = 2 * (embedding * (laplacian @ embedding)).sum()
        return second_order + ALPHA * first_order

    def updates(self) -> Iterator[None]:
        """Train without end, pausing after each batch."""
        while True:
            for batch in torch.randperm(len(self.rows)).split(BATCH):
                self.optimiser.zero_grad()
                self.loss(batch).backward()
                self.optimiser.step()
                yield

    @torch.no_grad()
    def reconstruct(self, rows: np.ndarray) -> np.ndarray:
        return self.decoder(self.encoder(self.rows[rows])).numpy()


def best_rate(graph: Graph, target_map: float, give_up_after: float) -> float:
    """The learning rate that reaches the target soonest, or else comes nearest to it."""
    trials = []
    for rate in LEARNING_RATES:
        seconds, reached = seconds_to_reach(graph, rate, target_map, give_up_after)
        trials.append((-min(reached, target_map), seconds, rate))
        give_up_after = min(give_up_after, seconds)
    return min(trials)[2]


def seconds_to_reach(
    graph: Graph, rate: float, target_map: float, give_up_after: float
) -> tuple[float, float]:
    """(seconds of training, decoder MAP) once MAP reaches the target or the seconds run out.

    Only updates are timed, not set-up or scoring. MAP is checked whenever the time has grown by
    2%, so the answer is late by no more than that and one batch.
    """
    model = DenseSDNE(graph, rate)
    screen = sample_rows(graph.adjacency, _SCREEN_ROWS * graph.n_nodes)
    updates = model.updates()
    seconds = next_check = 0.0
    while seconds < give_up_after:
        started = time.perf_counter()
        next(updates)
        seconds += time.perf_counter() - started
        if seconds < next_check:
            continue
        next_check = seconds * _CHECK_GROWTH
        # A few rows are enough to tell that the target is still far off.
        if reconstruction_map(model.reconstruct, graph, screen) >= target_map - _SCREEN_MARGIN:
            reached = reconstruction_map(model.reconstruct, graph)
            if reached >= target_map:
                return seconds, reached
    return seconds, reconstruction_map(model.reconstruct, graph)
