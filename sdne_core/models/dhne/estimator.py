"""DHNE: Structural Deep Embedding for Hyper-Networks (Tu, Cui, Wang, Wang and Zhu, AAAI 2018)."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import torch
from scipy.special import expit

from sdne_core.errors import InputError
from sdne_core.graph import Hypergraph
from sdne_core.models.base import HyperedgeScoring
from sdne_core.models.dense import spread
from sdne_core.models.dhne.initialisation import encoder_start, joint_start
from sdne_core.models.dhne.inputs import (
    UNSEEN,
    as_hypergraph,
    candidate_rows,
    checked_hyperedges,
    completions,
    new_nodes,
)
from sdne_core.models.dhne.objective import JOINT_WIDTH, Objective, Tensors
from sdne_core.models.hyperedges import HyperedgeSet, area_under_roc
from sdne_core.models.network import Network
from sdne_core.models.optimiser import Optimiser
from sdne_core.models.steps import Step
from sdne_core.settings.dhne import DHNESettings

BATCHES = 3
MAX_ENCODER_WEIGHTS = 100_000_000
MAX_PAIRS = 50_000_000
_WATCHED_HYPEREDGES = 1000
_SCORED_AT_ONCE = 8192
_START, _WATCH, _BATCH = range(3)
_BETAS = (0.9, 0.99)


class DHNE(Network[DHNESettings], HyperedgeScoring):
    """Embeds hyperedges that join one node of each of k types, and scores new ones.

        Xᵢ = tanh(W¹Aᵢ + b¹),  Âᵢ = σ(Ŵ¹Xᵢ + b̂¹)        one autoencoder per type
        S  = σ(W³·relu(Σₜ W²ₜXₜ + b²) + b³)              the tuple-wise similarity
        L  = L1 + α·L2

    L1 is the mean cross-entropy of S on true and sampled false hyperedges, and L2 the mean squared
    error of Â at A's non-zeros. The parameters are the fields of DHNESettings.

    >>> triples = [("ann", "tea", "hot"), ("bob", "tea", "iced"), ("ann", "soup", "hot")]
    >>> DHNE(epochs=5).fit(triples).hyperedge_scores([("bob", "soup", "hot")]).shape
    (1,)
    """

    settings_type = DHNESettings
    graph_: Hypergraph

    def hyperedge_scores(self, candidates: Any) -> np.ndarray:
        """(m,) scores from 0 to 1 for a table of ids. An unseen id is a node with no links."""
        self._require_fitted()
        return self._scores(candidate_rows(self.graph_, candidates))

    def row_scores(self, hyperedges: Any) -> np.ndarray:
        """(m,) scores from 0 to 1 for (m, k) row numbers, as in `Hypergraph.hyperedges`."""
        self._require_fitted()
        return self._scores(checked_hyperedges(self.graph_, hyperedges))

    def complete(self, known: Mapping[str, Any]) -> pd.DataFrame:
        """The nodes of the one type that `known` gives no id for, likeliest first.

        Columns: id, name, score, known (a training hyperedge) and held_out (a held-out one).
        """
        self._require_fitted()
        graph = self.graph_
        rows, hyperedges = completions(graph, known)
        held_out = graph.hyperedges[:0] if graph.held_out is None else graph.held_out
        table = pd.DataFrame(
            {
                "id": graph.node_ids[rows],
                "name": graph.names[rows],
                "score": self._scores(hyperedges),
                "known": self._training.contains(hyperedges),
                "held_out": HyperedgeSet(graph.offsets, held_out).contains(hyperedges),
            }
        )
        return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)

    def transform(self, links: Any, node_type: str | None = None) -> np.ndarray:
        """(m, d) for new nodes. `links` is (m, n): the hyperedges each shares with each old node.

        Without `node_type`, a node's type is the one type that it has no link to.
        """
        self._require_fitted()
        vectors = self._objective.embed_new(*new_nodes(self.graph_, links, node_type))
        return self._as_output(vectors.cpu().numpy(), links)

    def resume(self, **parameters: Any) -> Iterator[Step]:
        """Go on from the latest step, up to epoch `epochs`."""
        if fixed := parameters.keys() - {"epochs"}:
            raise InputError(f"Only epochs can change during training, not {min(fixed)}.")
        return super().resume(**parameters)

    def _prepare(self, graph: Any) -> None:
        graph, settings = as_hypergraph(graph), self._settings
        _check_size(graph, settings.dimension)
        self.graph_ = graph
        linear = settings.similarity == "linear"
        self._objective = Objective(graph, settings.dimension, linear, self._device)
        self._optimiser = Optimiser(self._objective.weights, betas=_BETAS)

        self._training = training = HyperedgeSet(graph.offsets, graph.hyperedges)
        self._entries = self._objective.entries(training.distinct)
        # A repeated hyperedge is drawn more often, but not so often that it drowns the rest.
        self._chances = np.cumsum(np.sqrt(training.counts))
        m = len(training.distinct)
        self._batch_size = min(math.ceil(0.3 * m), max(3072, m // 40), 32_768)

        self._watched: list[np.ndarray] = []
        if graph.held_out is not None:
            random = self._random(_WATCH)
            true = random.permutation(graph.held_out)[:_WATCHED_HYPEREDGES]
            self._watched = [true, HyperedgeSet.of(graph).negatives(true, 5, random)]

    def _initialise(self) -> Iterator[Step]:
        weights, random = self._objective.weights, self._random(_START)
        k, dimension = weights["encoder_bias"].shape
        weights["encoder"].copy_(torch.as_tensor(encoder_start(self.graph_, dimension, random)))
        weights["joint"].copy_(torch.as_tensor(joint_start(k, dimension, JOINT_WIDTH, random)))
        weights["output"].fill_(-1 / JOINT_WIDTH)
        weights["output_bias"].fill_(-math.log(self._settings.negatives))
        yield from ()

    def _measure(self) -> Step:
        # L2 costs as much as all the rest, so an epoch's first batch takes it for all three.
        alpha = self._settings.alpha
        losses, self._gradients = self._evaluate(0, BATCHES * alpha)
        embedding = self._embed()
        measures = {"spread": spread(embedding)}
        watched = [self._logits(embedding, part) for part in self._watched]
        if watched and (auc := area_under_roc(*watched)) is not None:
            measures["held-out AUC"] = auc
        weights = {"L1": 1.0, "L2": alpha}
        return Step(
            self.epoch_, self._settings.epochs, losses=losses, weights=weights, measures=measures
        )

    def _update(self) -> None:
        # The schedule ignores `epochs`, so that training further repeats a longer run exactly.
        rate = self._settings.learning_rate * float(np.interp(self.epoch_, (30, 60), (1, 0.05)))
        for batch in range(BATCHES):
            if batch:
                self._gradients = self._evaluate(batch, None)[1]
            self._optimiser.step({"encoder": self._gradients.pop("encoder")}, rate)
            self._optimiser.step(self._gradients, rate / 2)
            self._gradients = {}

    def _evaluate(self, batch: int, alpha: float | None) -> tuple[dict[str, float], Tensors]:
        random = self._random(_BATCH, self.epoch_, batch)
        draws = np.sort(random.random(self._batch_size)) * self._chances[-1]
        chosen = np.searchsorted(self._chances, draws)
        true = self._training.distinct[chosen]
        false = self._training.negatives(true, self._settings.negatives, random)
        # A hyperedge to be predicted is not yet in A, so training hides most of them too.
        hidden = np.unique(chosen[random.random(len(chosen)) < self._settings.hiding])
        tuples = np.concatenate([true, false])
        return self._objective.evaluate(tuples, len(true), self._entries[hidden], alpha)

    def _embed(self) -> torch.Tensor:
        return self._objective.embed()

    def _scores(self, hyperedges: np.ndarray) -> np.ndarray:
        n, k = self.graph_.n_nodes, len(self.graph_.types)
        embedding = torch.as_tensor(self.embedding_, device=self._device)
        unlinked = self._objective.weights["encoder_bias"].tanh()
        rows = np.where(hyperedges == UNSEEN, n + np.arange(k), hyperedges)
        return expit(self._logits(torch.cat([embedding, unlinked]), rows).astype(np.float64))

    def _logits(self, embedding: torch.Tensor, hyperedges: np.ndarray) -> np.ndarray:
        blocks = torch.as_tensor(hyperedges, device=self._device).split(_SCORED_AT_ONCE)
        logits = [self._objective.logits(embedding[block]) for block in blocks]
        return torch.cat(logits).cpu().numpy()


def _check_size(graph: Hypergraph, dimension: int) -> None:
    m, k = graph.hyperedges.shape
    if m * k * (k - 1) > MAX_PAIRS:
        raise InputError(
            f"{m:,} hyperedges of {k} nodes make more than {MAX_PAIRS:,} ordered pairs. "
            "Use fewer rows or fewer columns."
        )
    if (k - 1) * graph.n_nodes * dimension > MAX_ENCODER_WEIGHTS:
        raise InputError(
            f"{graph.n_nodes:,} nodes of {k} types at dimension {dimension} need more than "
            f"{MAX_ENCODER_WEIGHTS:,} encoder weights. Lower the dimension."
        )
