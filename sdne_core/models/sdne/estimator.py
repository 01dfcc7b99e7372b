"""The SDNE estimator."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from sdne_core.errors import InputError
from sdne_core.graph import Graph, as_graph
from sdne_core.models import base
from sdne_core.models.dense import spread
from sdne_core.models.network import Network
from sdne_core.models.node_pass import NodePass
from sdne_core.models.optimiser import Optimiser
from sdne_core.models.sdne import dbn, initialisation, learning_rates
from sdne_core.models.sdne.arcs import ArcScorer
from sdne_core.models.sdne.autoencoder import Autoencoder, FeatureInput
from sdne_core.models.sdne.divergence import stop_reason
from sdne_core.models.sdne.features import checked_features, usable_features
from sdne_core.models.sdne.new_nodes import new_inputs
from sdne_core.models.sdne.node_losses import node_losses
from sdne_core.models.sdne.objective import FirstOrder, SecondOrder, for_all_rows
from sdne_core.models.sdne.rows import Rows
from sdne_core.models.sparse import SparseMatrix
from sdne_core.models.steps import TRAINING, Step
from sdne_core.settings.sdne import SLIDERS, SDNESettings, Stage, find_preset

# Adam forgets quickly here, since all of training is a few dozen steps.
_ADAM_BETAS = (0.45, 0.5)
_START, _SAMPLE, _BATCHES, _FEATURES, _ARCS = range(5)


class SDNE(Network[SDNESettings], base.Decoding):
    """Structural Deep Network Embedding (Wang, Cui and Zhu, KDD 2016).

    An autoencoder maps each node's adjacency row xᵢ to its embedding yᵢ and back to x̂ᵢ, minimising

        L = Σᵢ ‖(x̂ᵢ − xᵢ) ⊙ bᵢ‖² + α·Σᵢⱼ sᵢⱼ‖yᵢ − yⱼ‖² + ν·½Σₖ ‖W⁽ᵏ⁾‖²

    with bᵢⱼ = β on links and 1 elsewhere. The parameters are those of `SDNESettings`.

    >>> from sdne_core import SDNE, load_dataset
    >>> SDNE(alpha=2, random_state=0).fit(load_dataset("karate")).embedding_.shape
    (34, 8)
    """

    settings_type = SDNESettings
    graph_: Graph
    _stored: Mapping[str, np.ndarray]

    @classmethod
    def preset(cls, name: str, **parameters: Any) -> "SDNE":
        """An estimator with the settings named "default", "links" or "paper"."""
        return cls(**(find_preset(name).values() | parameters))

    def fit(self, graph: Any, y: None = None, features: object = None) -> Self:
        """`features`, an (n, f) matrix, takes the place of any that the graph has."""
        if features is not None:
            graph = as_graph(self._graph_of(graph, features))
            matrix = checked_features(features, graph.n_nodes)
            graph = replace(graph, features=matrix, feature_names=None)
        return super().fit(graph)

    def steps(self, graph: Any) -> Iterator[Step]:
        self._stored = {}
        return super().steps(graph)

    def state(self) -> dict[str, np.ndarray]:
        return super().state() | (self._features.state() if self._features else {})

    def restore(self, graph: Any, state: Mapping[str, np.ndarray], history: Sequence[Step]) -> Self:
        self._stored = state
        return super().restore(graph, state, history)

    def resume(self, **parameters: Any) -> Iterator[Step]:
        """Go on from the latest step, up to epoch `epochs`, with any new `alpha`, `beta` or `nu`.

        Those are recorded in `changes`, so that the parameters still reproduce the model.
        """
        self._require_fitted()
        if unknown := parameters.keys() - {"epochs", *SLIDERS}:
            raise InputError(f"{min(unknown)} cannot change during training. Fit a new model.")
        settings = self._settings
        if parameters:
            # After a collapse, what is left of the schedule may be too little to recover in.
            unfinished = settings.last_epoch > self.epoch_ and not self.stop_reason_
            usual_end = settings.last_epoch if unfinished else self.epoch_ + settings.epochs
            end = parameters.pop("epochs", usual_end)
            if end < self.epoch_:
                raise InputError(f"epochs counts from the start, and {self.epoch_} are done.")
            settings = settings.changed_at(self.epoch_, end, **parameters)
        return super().resume(changes=settings.changes)

    @property
    def target_(self) -> sp.csr_matrix:
        """The matrix x that the decoder is trained to give: weights in (0, 1], and self-loops.

        A directed model's rows hold the out-links.
        """
        self._require_fitted()
        return self._rows.target

    def decoder_logits(self, rows: base.Rows) -> np.ndarray:
        """(len(rows), n): `reconstruct` before its sigmoid, which rounds high scores to ties."""
        hidden, weights, biases, chosen = self._output_layer(rows)
        return torch.addmm(biases, hidden[chosen], weights.T).cpu().numpy()

    def reconstruct(self, rows: base.Rows) -> np.ndarray:
        """(len(rows), n): the decoder's output x̂ for these row numbers."""
        return torch.from_numpy(self.decoder_logits(rows)).sigmoid_().numpy()

    def link_scores(self, rows: base.Rows) -> np.ndarray:
        """(len(rows), n): the decoder's logit for i → j plus that for j → i.

        A directed model scores the arc rows[k] → j.
        """
        self._require_fitted()
        if self._arc_scorer:
            numbers = base.checked_rows(rows, self.graph_.n_nodes)
            return self._arc_scorer(numbers, self.decoder_logits(rows), self._unit_vectors())
        hidden, weights, biases, chosen = self._output_layer(rows)
        scores = torch.addmm(biases, hidden[chosen], weights.T).add_(biases[chosen, None])
        return scores.addmm_(weights[chosen], hidden.T).cpu().numpy()

    def follow(self, row: int) -> NodePass:
        """One node's way through the network, at the latest step."""
        true, output = self.target_[row].toarray()[0], self.reconstruct([row])[0]
        layers = [layer[row].cpu().numpy().copy() for layer in self._layer_outputs()]
        own = torch.cat([self._network.matrices[end][row] for end in (0, -1)]).cpu().numpy()
        beta = self._settings.stage_leading_to(self.epoch_).beta
        losses = node_losses(row, true, output, beta, self._rows.links, self.embedding_, own)
        shares = {
            name: loss / (self.history_[-1].losses[name] or 1) for name, loss in losses.items()
        }
        return NodePass.of(row, layers, self._network.depth - 1, true, output, shares)

    def transform(
        self, links: sp.spmatrix | np.ndarray | None = None, features: object = None
    ) -> np.ndarray:
        """Embed k new nodes by one encoder pass, from their (k, n) links to the graph's nodes,
        their (k, f) features, or both.
        """
        self._require_fitted()
        inputs, values = new_inputs(self._rows, self._features, links, features)
        outputs = self._network.forward(
            SparseMatrix(inputs, self._device),
            None if values is None else torch.as_tensor(values, device=self._device),
        )
        vectors = outputs[self._network.depth - 1].cpu().numpy()
        return self._as_output(vectors, features if links is None else links)

    def _prepare(self, graph: Any) -> None:
        self.graph_, settings = as_graph(graph), self._settings
        if not self.graph_.n_edges:
            raise InputError("The graph has no links, so there is nothing to learn from.")
        arcs = self.graph_.arcs if settings.directed else None
        self._arc_scorer = None if arcs is None else ArcScorer(arcs, self._random(_ARCS))
        self._rows = rows = Rows(self.graph_.adjacency, settings, arcs)
        self._features = usable_features(
            self.graph_.features, settings.feature_share, rows.links, self._seed, self._stored
        )
        features = None
        if self._features:
            values = torch.as_tensor(self._features.input, device=self._device)
            features = FeatureInput(values, *self._features.shares)
        widths = settings.widths(self.graph_.n_nodes)
        self._network = Autoencoder(
            SparseMatrix(rows.input, self._device), widths, settings.activation, features
        )
        self._first_order = FirstOrder(rows.links, self._device)
        self._second_order = SecondOrder(rows.target, self._device)
        self._optimiser = Optimiser(self._network.parameters(), settings.optimiser, _ADAM_BETAS)
        self._outputs: list[Tensor] = []
        self._gradients: dict[str, Tensor] = {}
        self._spare: list[Tensor] = []

    def _initialise(self) -> Iterator[Step]:
        settings, network, random = self._settings, self._network, self._random(_START)
        initialisation.start_feature_matrix(network, self._random(_FEATURES))
        if settings.init == "dbn":
            steps = dbn.pretrain(network, self._rows, random)
        else:
            sized = settings.for_size(self.graph_.n_nodes, self.graph_.n_edges)
            diffusion = initialisation.Diffusion(self._rows.walk, sized.hops, sized.whitening)
            diffused = settings.init == "diffusion"
            steps = initialisation.start_encoder(network, diffusion if diffused else None, random)
        for step in steps:
            self._outputs = []
            yield step
        network.biases[-1].copy_(initialisation.output_biases(self._rows.target, settings.beta))

    def _measure(self) -> Step:
        stage, epoch = self._settings.stage_leading_to(self.epoch_), self.epoch_
        second, first = self._differentiate(stage, self._random(_SAMPLE, epoch))
        if epoch == self._settings.last_epoch:  # They are as large as the weights.
            self._gradients, self._spare = {}, []
        losses = torch.stack([second, first, self._network.weight_penalty()]).tolist()
        return Step(
            epoch,
            self._settings.last_epoch,
            losses=dict(zip(("L2nd", "L1st", "Lreg"), losses, strict=True)),
            weights={"L2nd": 1.0, "L1st": stage.alpha, "Lreg": stage.nu},
            measures={"spread": spread(self._embed())},
        )

    def _differentiate(
        self, stage: Stage, random: np.random.Generator, batch: np.ndarray | None = None
    ) -> tuple[Tensor, Tensor]:
        """L2nd and L1st. Leaves the gradients of L2nd + α·L1st; the optimiser adds Lreg's."""
        network = self._network
        self._gradients, self._outputs = {}, []  # Freed first, to keep the peak low.
        self._outputs = outputs = network.forward()
        layer = network.output_layer(outputs)
        if batch is None:
            output = self._second_order(layer, stage.beta, random, self._spare)
        else:
            self._spare = []
            chosen = torch.as_tensor(batch, device=self._device)
            some = SecondOrder(self._rows.target[batch], self._device)
            output = some(layer._replace(hidden=layer.hidden[chosen]), stage.beta, random)
            output = for_all_rows(output, chosen, len(layer.hidden))
        first = output.loss.new_zeros(())

        def add_first_order(gradient: Tensor) -> None:
            first.copy_(self._first_order(outputs[network.depth - 1], stage.alpha, gradient))

        self._gradients = network.backward(outputs, output.hidden, add_first_order, self._spare)
        self._gradients[f"matrix{network.last}"] = output.weights
        self._gradients[f"bias{network.last}"] = output.biases
        self._spare = [output.hidden, output.weights, self._gradients["matrix0"]]
        return output.loss, first

    def _update(self) -> None:
        settings, epoch, n = self._settings, self.epoch_, self.graph_.n_nodes
        stage = settings.stage_leading_to(epoch + 1)
        rate = settings.learning_rate * learning_rates.schedule(stage, epoch)
        if settings.batch_size and settings.batch_size < n:
            random = self._random(_BATCHES, epoch)
            batches = np.array_split(random.permutation(n), math.ceil(n / settings.batch_size))
            for batch in batches:
                self._differentiate(stage, random, batch)
                self._descend(stage, rate / len(batches) ** 0.5)
            return
        if stage != settings.stage_leading_to(epoch):
            self._differentiate(stage, self._random(_SAMPLE, epoch))
        self._descend(stage, rate, from_zero=epoch == 0 and settings.init != "dbn")

    def _descend(self, stage: Stage, rate: float, from_zero: bool = False) -> None:
        sized = self._settings.for_size(self.graph_.n_nodes, self.graph_.n_edges, self.epoch_ + 1)
        for name, gradient in self._gradients.items():
            if self._settings.optimiser == "sgd":
                factor = learning_rates.sgd_factor(
                    self._network, name, self._rows.target.nnz * stage.beta**2
                )
                gradient.clamp_(
                    -learning_rates.SGD_LIMIT / factor, learning_rates.SGD_LIMIT / factor
                )
            else:
                factor = learning_rates.adam_factor(self._network, name, from_zero)
            factor *= learning_rates.set_factor(
                self._network, name, sized, self._settings.feature_share
            )
            decay = stage.nu if name.startswith("matrix") else 0.0
            self._optimiser.step({name: gradient}, rate * factor, decay)

    def _embed(self) -> Tensor:
        return self._layer_outputs()[self._network.depth - 1]

    def _layer_outputs(self) -> list[Tensor]:
        self._require_fitted()
        self._outputs = self._outputs or self._network.forward()
        return self._outputs

    def _output_layer(self, rows: base.Rows) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        outputs = self._layer_outputs()
        layer = self._network.output_layer(outputs)
        chosen = torch.as_tensor(base.checked_rows(rows, len(layer.hidden)), device=self._device)
        return *layer, chosen

    def _stop_reason(self, step: Step) -> str | None:
        trained = [earlier for earlier in self.history_ if earlier.phase == TRAINING]
        return stop_reason(step, trained, self._settings, self._rows.target)
