"""Choosing the device that a network trains on."""

import warnings

import torch

from sdne_core.errors import InputError


def choose_device(name: str) -> torch.device:
    """The device of this name. "auto" is CUDA if that works just now, and otherwise the CPU."""
    fault = None if name == "cpu" else _cuda_fault()
    if name == "cuda" and fault:
        raise InputError(f"{fault} Use device auto or cpu.")
    return torch.device("cpu" if name == "cpu" or fault else "cuda")


def _cuda_fault() -> str | None:
    """A card can be listed and yet be full, busy, or unknown to this build of torch."""
    if not torch.cuda.is_available():
        return "PyTorch finds no CUDA device here."
    try:
        # Of a card that it cannot use, torch warns before it fails.
        with warnings.catch_warnings(action="ignore"):
            square = torch.ones(2, 2, device="cuda")
            (square @ square).sum().item()
    except (RuntimeError, torch.cuda.DeferredCudaCallError) as error:
        first_line = str(error).strip().partition("\n")[0]
        return f"PyTorch cannot use the CUDA device ({first_line:.120})."
    return None
