"""The zeros of L2nd on a CPU, where most of their gradient's products can be spared.

Once training is under way, a tenth of the zeros have most of the slope. So a row takes its steep
entries exactly, and of the flat ones a systematic sample, in which each stands for a fixed amount
of slope. That is unbiased, and adds little to the noise of the blocks. The loss is not thinned.
"""

import os
import sys
import threading
from typing import Any

import numba
import numpy as np
import torch
from numba import float32, njit, prange

from sdne_core.models.decoding import OutputGradients, OutputLayer
from sdne_core.models.sdne.blocks import Deal
from sdne_core.models.sparse import SparseMatrix
from sdne_core.numerics.compiled import fast_kernel, kernel_part
from sdne_core.numerics.threads import in_slices

# An entry is steep from this many times its row's mean slope.
_STEEP = 4
_CHANCE_BITS = 20
_launching = threading.Lock()


def add_thinned_zeros(
    result: OutputGradients,
    layer: OutputLayer,
    target: SparseMatrix,
    rows: Deal,
    columns: Deal,
    random: np.random.Generator,
) -> None:
    """Add Σ x̂² over the blocks' zeros, and a thinned estimate of its gradients."""
    blocks = len(rows.members)
    losses, draws = np.zeros(blocks), random.random(len(layer.hidden), np.float32)
    _run(
        blocks,
        tuple(tensor.numpy() for tensor in layer),
        tuple(tensor.numpy() for tensor in (result.hidden, result.weights, result.biases)),
        (target.offsets.numpy(), target.columns.numpy()),
        (rows.members, *columns, draws),
        losses,
    )
    result.loss.add_(losses.sum() * blocks)


def _run(blocks: int, *arguments: Any) -> None:
    """Blocks share no row and no column, so threads need no locks and cannot change the result."""
    torch_threads = torch.get_num_threads()
    threads = min(torch_threads, blocks)
    if threads == 1 or sys.platform != "linux" or os.environ.get("OMP_WAIT_POLICY") == "PASSIVE":
        in_slices(_add_blocks, blocks, blocks // threads, *arguments)
        return
    # Unless they are passive, torch's threads spin between operations and keep others off the
    # cores. On Linux, numba's pool is those same threads. Starting it resets their number, which
    # is put back.
    with _launching:
        numba_threads = numba.get_num_threads()
        if torch.get_num_threads() != torch_threads:
            torch.set_num_threads(torch_threads)
        numba.set_num_threads(min(torch_threads, numba_threads))
        _add_blocks_side_by_side(np.arange(threads + 1) * blocks // threads, *arguments)
        numba.set_num_threads(numba_threads)


@njit(cache=True, nogil=True, parallel=True)
def _add_blocks_side_by_side(
    bounds: np.ndarray, layer: Any, gradients: Any, links: Any, deal: Any, losses: np.ndarray
) -> None:
    for part in prange(len(bounds) - 1):
        _add_blocks(bounds[part], bounds[part + 1], layer, gradients, links, deal, losses)


@fast_kernel
def _add_blocks(
    start: int, stop: int, layer: Any, gradients: Any, links: Any, deal: Any, losses: np.ndarray
) -> None:
    hidden, weights, biases = layer
    hidden_gradient, weight_gradient, bias_gradient = gradients
    offsets, linked = links
    rows, columns, places, draws = deal
    (blocks, size), width = columns.shape, hidden.shape[1]
    # A block's own copies are contiguous, stay in the cache, and are shared with no thread.
    height, length = -(-rows.shape[1] // 4) * 4, -(-size // 16) * 16
    left, right = _aligned(height, width), _aligned(length, width)
    right_gradient, logits, lines = (
        _aligned(length, width),
        _aligned(height, length),
        _aligned(np.int64(5), length),  # A literal would compile it a second time.
    )
    shifts, present, counted, slopes, slope_sums = lines[0], lines[1], lines[2], lines[3], lines[4]
    taken = np.empty(2 * length + 1, np.uint32)
    taken.fill(0)
    for block in range(start, stop):
        _gather(hidden, rows[block], left)
        _gather(weights, columns[block], right)
        _multiply(left, right, size, logits)
        right_gradient.fill(0)
        for place, column in enumerate(columns[block]):
            present[place] = column < len(weights)
            shifts[place], slope_sums[place] = biases[column % len(weights)], 0

        for line, row in enumerate(rows[block]):
            if row >= len(hidden):
                continue
            for place in range(length):
                counted[place] = present[place]
            for entry in range(offsets[row], offsets[row + 1]):
                place = places[linked[entry]] - block * size
                if 0 <= place < size:
                    counted[place] = 0
            loss = total = float32(0)
            for place in range(length):
                output = _sigmoid(logits[line, place] + shifts[place]) * counted[place]
                slopes[place] = float32(2 * blocks) * output * output * (float32(1) - output)
                slope_sums[place] += slopes[place]
                loss += output * output
                total += slopes[place]
            losses[block] += loss

            steep = total * float32(_STEEP / size) + float32(1e-30)
            for pick in range(_thin(slopes, steep, draws[row], taken)):
                place = taken[pick]
                amount = max(slopes[place], steep)
                for k in range(width):
                    hidden_gradient[row, k] += amount * right[place, k]
                    right_gradient[place, k] += amount * left[line, k]

        for place, column in enumerate(columns[block]):
            if present[place]:
                bias_gradient[column] += slope_sums[place]
                for k in range(width):
                    weight_gradient[column, k] += right_gradient[place, k]


@kernel_part
def _gather(matrix: np.ndarray, members: np.ndarray, copies: np.ndarray) -> None:
    for place, member in enumerate(members):
        row = min(member, len(matrix) - 1)
        for k in range(matrix.shape[1]):
            copies[place, k] = matrix[row, k]


@kernel_part
def _multiply(left: np.ndarray, right: np.ndarray, count: int, products: np.ndarray) -> None:
    """left @ right[:count].T, in tiles of 4 × 2 that share their loads.

    BLAS is no faster on blocks this small, and OpenBLAS can hang inside OpenMP's threads.
    """
    for i in range(0, len(left), 4):
        for j in range(0, count, 2):
            a = b = c = d = e = f = g = h = float32(0)
            for k in range(left.shape[1]):
                first, second = right[j, k], right[j + 1, k]
                a, b = a + left[i, k] * first, b + left[i, k] * second
                c, d = c + left[i + 1, k] * first, d + left[i + 1, k] * second
                e, f = e + left[i + 2, k] * first, f + left[i + 2, k] * second
                g, h = g + left[i + 3, k] * first, h + left[i + 3, k] * second
            products[i, j], products[i, j + 1] = a, b
            products[i + 1, j], products[i + 1, j + 1] = c, d
            products[i + 2, j], products[i + 2, j + 1] = e, f
            products[i + 3, j], products[i + 3, j + 1] = g, h


@kernel_part
def _thin(slopes: np.ndarray, steep: float, draw: float, taken: np.ndarray) -> int:
    """List the entries at which the running sum of chances passes a whole number, and count them.

    The sum is in fixed point, so its whole part is the place in the list, and nothing branches.
    """
    one = 2**_CHANCE_BITS
    total, scale = np.int64(draw * one), float32(one) / steep
    for place in range(len(slopes)):
        taken[total >> _CHANCE_BITS] = place
        # The mask, unlike a comparison, also keeps a diverged run's NaN inside the list.
        total += np.int32(min(slopes[place] * scale, float32(one))) & (2 * one - 1)
    return int(total >> _CHANCE_BITS)


@kernel_part
def _aligned(rows: int | np.int64, width: int) -> np.ndarray:
    """Zeros that start on a cache line. A vector load across two lines takes twice as long."""
    space = np.empty(rows * width + 16, np.float32)
    space.fill(0)  # np.zeros takes longer to compile.
    start = -np.int64(space.ctypes.data) % 64 // 4
    return space[start : start + rows * width].reshape(rows, width)


@kernel_part
def _sigmoid(logit: Any) -> Any:
    """Through exp(z) = exp(z/16)¹⁶ and a series, since the library's exp is not vectorised."""
    bounded: Any = min(max(logit, float32(-16)), float32(16))
    z = bounded * float32(-1 / 16)
    power = float32(1)
    for term in range(8, 0, -1):
        power = float32(1) + power * z * float32(1 / term)
    for _ in range(4):
        power *= power
    return float32(1) / (float32(1) + power)
