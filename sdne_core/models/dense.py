"""Operations on a whole (n, d) layer, in as few passes over its memory as they allow."""

from math import prod

import numpy as np
import torch
from torch import Tensor

_STRIPS = 16
# torch gives fewer entries than this to one thread.
_SHARED_FROM = 32_768
# From this size, glibc takes every array fresh from the system.
LARGE_BYTES = 32 * 2**20
_LINE_BYTES = 64


def zeros(shape: tuple[int, ...], like: Tensor) -> Tensor:
    """numpy makes a large one, as it asks for huge pages. Small pages cost a third of the time."""
    size = prod(shape) * like.element_size()
    if size < LARGE_BYTES or not like.is_cpu:
        return like.new_zeros(shape)
    space = np.zeros(size + _LINE_BYTES, np.uint8)
    start = -space.ctypes.data % _LINE_BYTES
    return torch.from_numpy(space[start : start + size]).view(like.dtype).view(shape)


def biased_tanh(sums: Tensor, bias: Tensor) -> Tensor:
    """tanh(sums + bias) in place, as 2σ(2z) − 1, which many processors compute far faster."""
    torch.add(2 * bias, sums, alpha=2, out=sums).sigmoid_()
    return torch.add(sums.new_full((), -1), sums, alpha=2, out=sums)


def column_means(matrix: Tensor) -> Tensor:
    """By strips of rows. torch would give each thread some columns of every row, and on many
    processors moving all rows between the cores' caches takes ten times as long as the sum.
    """
    if matrix.numel() < _SHARED_FROM or torch.get_num_threads() == 1:
        return matrix.mean(dim=0)
    whole = len(matrix) // _STRIPS * _STRIPS
    strips = matrix[:whole].unflatten(0, (_STRIPS, -1)).sum(dim=1)
    return torch.cat([strips, matrix[whole:]]).sum(dim=0).div_(len(matrix))


def spread(vectors: Tensor) -> float:
    """The root mean squared distance of the rows from their mean."""
    mean, flat = column_means(vectors), vectors.view(-1)
    square, shift = float(flat @ flat) / len(vectors), float(mean @ mean)
    if shift > square / 2:  # The difference would lose its digits.
        flat = (vectors - mean).view(-1)
        square, shift = float(flat @ flat) / len(vectors), 0
    return (square - shift) ** 0.5
