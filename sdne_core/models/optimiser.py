"""Adam and SGD over named tensors, with a state that is plain arrays."""

import warnings
from collections.abc import Mapping

import numpy as np
import torch
from torch.optim.adam import adam
from torch.optim.sgd import sgd

from sdne_core.errors import InputError
from sdne_core.models.dense import LARGE_BYTES, zeros


class Optimiser:
    """Holds `weights` and their moments.

    It calls torch's update functions, since the classes import torch's compiler, which would
    add seconds to the first step of every process.
    """

    def __init__(
        self,
        weights: dict[str, torch.Tensor],
        kind: str = "adam",
        betas: tuple[float, float] = (0.9, 0.999),
    ) -> None:
        self.weights, self._kind, self._betas = weights, kind, betas
        self._shared = False
        self._tensors = {f"weight.{name}": weight for name, weight in weights.items()}
        for name, weight in weights.items():
            self._tensors[f"mean.{name}"] = zeros(weight.shape, weight)
            if kind == "adam":
                self._tensors[f"square.{name}"] = zeros(weight.shape, weight)
                self._tensors[f"count.{name}"] = weight.new_zeros((), dtype=torch.float32)

    def step(self, gradients: Mapping[str, torch.Tensor], rate: float, decay: float = 0.0) -> None:
        """Update the weights that `gradients` names. `decay`·weight is added to each gradient."""

        def group(part: str) -> list:
            return [self._tensors[f"{part}.{name}"] for name in gradients]

        shared = (group("weight"), list(gradients.values()), group("mean"))
        if self._kind == "adam":
            adam(
                *shared,
                group("square"),
                [],
                group("count"),
                fused=True,
                lr=rate,
                beta1=self._betas[0],
                beta2=self._betas[1],
                weight_decay=decay,
                eps=1e-8,
                amsgrad=False,
                maximize=False,
            )
        else:
            sgd(
                *shared,
                foreach=False,
                weight_decay=decay,
                momentum=0.9,
                lr=rate,
                dampening=0.0,
                nesterov=False,
                maximize=False,
            )

    def reset(self) -> None:
        for tensor in self._tensors.values():
            tensor.zero_()

    def state(self) -> dict[str, np.ndarray]:
        """Read-only arrays that share the tensors' memory, until `unshare` is called."""
        self._shared = True
        arrays = {name: tensor.cpu().numpy() for name, tensor in self._tensors.items()}
        for array in arrays.values():
            array.flags.writeable = False
        return arrays

    def unshare(self) -> None:
        """Move the tensors to new memory, if they share theirs. Call it before a change."""
        if self._shared:
            for tensor in self._tensors.values():
                tensor.data = zeros(tensor.shape, tensor).copy_(tensor.data)
            self._shared = False

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        """Large arrays are shared and not copied, since most restored models only score."""
        self.unshare()
        for name, tensor in self._tensors.items():
            array = state.get(name)
            if array is None or array.shape != tensor.shape or array.dtype != np.float32:
                raise InputError(f"The stored weights do not fit these settings ({name}).")
            with warnings.catch_warnings(action="ignore"):  # That the array is read-only.
                stored = torch.from_numpy(array)
            if array.nbytes >= LARGE_BYTES and tensor.is_cpu:
                tensor.data, self._shared = stored.contiguous(), True
            else:
                tensor.copy_(stored)
