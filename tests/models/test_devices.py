"""`auto` is a device that works, and using the library leaves the process as it was."""

import subprocess
import sys
from itertools import count

import numpy as np
import pytest
import torch

from sdne_core import SDNE, InputError, load_dataset
from sdne_core.models import devices


@pytest.mark.parametrize(
    "error",
    [
        RuntimeError("CUDA error: no kernel image is available for execution on the device"),
        torch.OutOfMemoryError("CUDA out of memory"),
        torch.cuda.DeferredCudaCallError("CUDA call failed lazily at initialization"),
    ],
)
def test_a_card_that_fails_is_passed_over(monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    assert devices.choose_device("auto").type == "cpu"
    with pytest.raises(InputError, match=f"{error}.*Use device auto or cpu"):
        devices.choose_device("cuda")


def test_a_card_that_works_is_taken(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", lambda *shape, device: torch.zeros(shape))
    assert devices.choose_device("auto").type == "cuda"
    assert devices.choose_device("cpu").type == "cpu"


@pytest.mark.parametrize("method, call", [("_prepare", 0), ("_measure", 0), ("_measure", 3)])
def test_a_card_that_fills_up_hands_over_to_the_cpu(monkeypatch, method, call):
    graph = load_dataset("karate")
    expected, real = SDNE(epochs=5, device="cpu").fit(graph), getattr(SDNE, method)

    def fill_up_once():
        calls = count()

        def failing(*arguments):
            if next(calls) == call:
                raise torch.OutOfMemoryError("CUDA out of memory")
            return real(*arguments)

        monkeypatch.setattr(SDNE, method, failing)

    monkeypatch.setattr("sdne_core.models.network.choose_device", lambda _: torch.device("cpu"))
    fill_up_once()
    model = SDNE(epochs=5)
    assert list(model.steps(graph)) == model.history_ == expected.history_
    np.testing.assert_array_equal(model.embedding_, expected.embedding_)
    fill_up_once()
    with pytest.raises(InputError, match="Use device auto or cpu"):
        SDNE(epochs=5, device="cuda").fit(graph)


def test_a_fit_warns_of_nothing_and_changes_no_variable_or_filter():
    program = """
import os, warnings
import numba, pandas, scipy.sparse, sklearn.base, torch

os.environ.pop("THP_MEM_ALLOC_ENABLE", None)
before = dict(os.environ), list(warnings.filters)
from sdne_core import SDNE

SDNE().fit([[0, 1], [1, 0]])
assert (dict(os.environ), warnings.filters) == before
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
