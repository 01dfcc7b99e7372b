"""Training as a resumable stream of steps, shared by SDNE and DHNE."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Self, TypeVar

import numpy as np
import torch
from sklearn.exceptions import NotFittedError

from sdne_core.errors import InputError
from sdne_core.models.base import Embedder
from sdne_core.models.devices import choose_device
from sdne_core.models.optimiser import Optimiser
from sdne_core.models.steps import TRAINING, Step
from sdne_core.settings.base import NetworkSettings

S = TypeVar("S", bound=NetworkSettings)


class Network(Embedder[S]):
    """A model trained by gradient steps.

    All randomness comes from `_random(...)`, keyed by the seed and the epoch. So the weights and
    the optimiser's moments are the whole state, and any epoch can be reached again by replay.

    After fitting: `graph_`, `history_` (the steps so far), `epoch_`, and `stop_reason_`, a sentence
    if training ended early at its last good state.
    """

    graph_: Any
    history_: list[Step]
    epoch_: int
    stop_reason_: str | None
    _optimiser: Optimiser
    _embedding: np.ndarray | None
    _restored: tuple[Mapping[str, np.ndarray], int] | None

    def _prepare(self, graph: Any) -> None:
        """Set `graph_`, and build `_optimiser` over weights that need not be initialised."""
        raise NotImplementedError

    def _initialise(self) -> Iterator[Step]:
        """Give the weights their starting values, reporting any pre-training."""
        raise NotImplementedError

    def _measure(self) -> Step:
        """The losses at the current weights, for `epoch_`. Leaves the next update's gradients."""
        raise NotImplementedError

    def _update(self) -> None:
        """Train for one epoch, starting from the gradients that `_measure` left."""
        raise NotImplementedError

    def _embed(self) -> torch.Tensor:
        """A new (n, d) tensor: the embedding at the current weights."""
        raise NotImplementedError

    def _stop_reason(self, step: Step) -> str | None:
        """Why training cannot go on from this step, and which control to move."""
        if not math.isfinite(step.total):
            return "The loss diverged. Lower the learning rate."
        return None

    @property
    def embedding_(self) -> np.ndarray:  # type: ignore[override]
        """(n, d) float32, at the latest step."""
        self._require_fitted()
        if self._embedding is None:
            self._embedding = self._embed().cpu().numpy()
        return self._embedding

    def steps(self, graph: Any) -> Iterator[Step]:
        self._begin(graph, self.settings.random_state, self.settings.device)
        yield from self._within_memory(self._from_start())

    def resume(self, **parameters: Any) -> Iterator[Step]:
        """Go on from the latest step, as if never stopped. Pass `epochs` to train further."""
        self._require_fitted()
        self._settings = self.set_params(**parameters).settings
        self.stop_reason_ = None
        yield from self._within_memory(self._from_latest())

    def state(self) -> dict[str, np.ndarray]:
        """The arrays that `restore` needs. They never change, and cost no memory at first:
        the model takes a copy for itself if it trains further.
        """
        self._require_fitted()
        return {"seed": np.array(self._seed), **self._optimiser.state()}

    def restore(self, graph: Any, state: Mapping[str, np.ndarray], history: Sequence[Step]) -> Self:
        """Take up a stored state, ready to score, embed and resume."""
        # What was trained on a GPU must still open on a machine without one.
        device = "cpu" if self.settings.device == "cpu" else "auto"
        self._begin(graph, int(state["seed"]), device)
        self._optimiser.restore(state)
        self.history_ = list(history)
        self.epoch_ = max((step.epoch for step in history if step.phase == TRAINING), default=0)
        self._restored = (state, self.epoch_)
        return self

    def _begin(self, graph: Any, seed: int | None, device: str) -> None:
        self._settings = self.settings
        self._seed = int(np.random.default_rng().integers(2**32)) if seed is None else seed
        # Once glibc has freed a block this large it keeps smaller ones for reuse. Otherwise it
        # gives each step's arrays back to the system, and page faults take a third of the time.
        np.empty(31 * 2**20, np.uint8)
        self._device = choose_device(device)
        self._embedding = self._restored = None
        self.history_, self.epoch_, self.stop_reason_ = [], 0, None
        try:
            self._prepare(graph)
        except torch.OutOfMemoryError as error:
            self._leave_full_device(error, device)
            self._prepare(graph)

    def _leave_full_device(self, error: Exception, asked_for: str) -> None:
        if asked_for != "auto":
            raise InputError("The CUDA device is out of memory. Use device auto or cpu.") from error
        self._device = torch.device("cpu")

    def _within_memory(self, steps: Iterator[Step]) -> Iterator[Step]:
        """These steps. If the GPU fills up, the CPU replays those reported and gives the rest."""
        try:
            return (yield from steps)
        except torch.OutOfMemoryError as error:
            self._leave_full_device(error, self._settings.device)
        self._prepare(self.graph_)
        torch.cuda.empty_cache()
        if self.history_ and self.history_[-1].phase == TRAINING:
            self._rewind(self.history_[-1].epoch)
            yield from self._train()
        else:
            reported, self.history_ = len(self.history_), []
            yield from islice(self._from_start(), reported, None)

    def _from_start(self) -> Iterator[Step]:
        for step in self._initialise():
            self.history_.append(step)
            yield step
            self._optimiser.unshare()
            self._embedding = None
        self.history_.append(self._measure())
        yield self.history_[-1]
        yield from self._train()

    def _from_latest(self) -> Iterator[Step]:
        self._optimiser.unshare()
        self._measure()
        yield from self._train()

    def _train(self) -> Iterator[Step]:
        while self.epoch_ < self._settings.last_epoch:
            self._optimiser.unshare()
            step = self._advance()
            if reason := self._stop_reason(step):
                self._rewind(self.epoch_ - 1)
                self.stop_reason_ = f"Stopped after epoch {self.epoch_}. {reason}"
                return
            self.history_.append(step)
            yield step

    def _advance(self) -> Step:
        self._update()
        self.epoch_ += 1
        self._embedding = None
        return self._measure()

    def _rewind(self, epoch: int) -> None:
        """Replay up to `epoch`. That is rare, and spares every good step a copy of the weights."""
        if self._restored:
            state, self.epoch_ = self._restored
            self._optimiser.restore(state)
            self._optimiser.unshare()
        else:
            self.epoch_ = 0
            self._optimiser.reset()
            list(self._initialise())
        self._measure()
        self._embedding = None
        while self.epoch_ < epoch:
            self._advance()

    def _random(self, *key: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, *key])

    def _require_fitted(self) -> None:
        if "_optimiser" not in vars(self):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
