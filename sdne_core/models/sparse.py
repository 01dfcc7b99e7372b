"""The sparse operations that keep SDNE and DHNE linear in the edges, on any device."""

import warnings
from functools import cache, cached_property

import numpy as np
import scipy.sparse as sp
import torch
from torch.nn.functional import embedding_bag

from sdne_core.models.dense import LARGE_BYTES, zeros

_PIECE_BYTES = 8 * 2**20
Spare = list[torch.Tensor] | None
"""Tensors that are no longer needed. A large product takes one, since fresh memory is slow."""


class SparseMatrix:
    """A fixed pattern of non-zeros. Each product may be given other `values` for that pattern."""

    def __init__(self, matrix: sp.spmatrix, device: torch.device) -> None:
        self._matrix = matrix = sp.csr_matrix(matrix, dtype=np.float32).sorted_indices()
        self.shape: tuple[int, int] = matrix.shape
        self.offsets = torch.as_tensor(matrix.indptr, dtype=torch.int64, device=device)
        self.columns = torch.as_tensor(matrix.indices, dtype=torch.int64, device=device)
        self.values = torch.as_tensor(matrix.data, device=device)

    def times(
        self, dense: torch.Tensor, values: torch.Tensor | None = None, spare: Spare = None
    ) -> torch.Tensor:
        """self @ dense."""
        first, *others = pieces = self.pieces(dense)
        if not others:
            return self.rows_times(first, dense, values)
        shape = (self.shape[0], dense.shape[1])
        product = spare.pop() if spare and spare[-1].shape == shape else zeros(shape, dense)
        for rows in pieces:
            product[rows] = self.rows_times(rows, dense, values)
        return product

    def pieces(self, dense: torch.Tensor) -> list[slice]:
        """All rows at once, but for a large product on a CPU, whose pieces stay in the cache."""
        n, row_bytes = self.shape[0], dense.shape[1] * dense.element_size()
        if n * row_bytes < LARGE_BYTES or not dense.is_cpu:
            return [slice(0, n)]
        height = _PIECE_BYTES // row_bytes
        return [slice(start, min(start + height, n)) for start in range(0, n, height)]

    def rows_times(
        self, rows: slice, dense: torch.Tensor, values: torch.Tensor | None = None
    ) -> torch.Tensor:
        """self[rows] @ dense."""
        first, last = self._matrix.indptr[[rows.start, rows.stop]].tolist()
        return embedding_bag(
            self.columns[first:last],
            dense,
            self.offsets[rows.start : rows.stop + 1] - first,
            mode="sum",
            per_sample_weights=(self.values if values is None else values)[first:last],
            include_last_offset=True,
        )

    def row_sums(self, values: torch.Tensor) -> torch.Tensor:
        return self.times(values.new_ones(self.shape[1], 1), values).view(-1)

    def transposed(self, values: torch.Tensor) -> tuple["SparseMatrix", torch.Tensor]:
        """The transposed pattern, and these values in its order."""
        transposed, order = self._transposed
        return transposed, values.index_select(0, order)

    def transposed_times(
        self, dense: torch.Tensor, values: torch.Tensor | None = None, spare: Spare = None
    ) -> torch.Tensor:
        """self.T @ dense, with `values` in this matrix's own order."""
        if values is None:
            return self._transposed[0].times(dense, spare=spare)
        transposed, reordered = self.transposed(values)
        return transposed.times(dense, reordered, spare)

    def sampled_product(self, left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        """The entries of left @ right.T at this pattern's non-zeros."""
        _skip_first_use_warnings()
        result = torch.sparse_csr_tensor(
            self.offsets, self.columns, torch.zeros_like(self.values), self.shape
        )
        return torch.sparse.sampled_addmm(result, left, right.T, out=result).values()

    @cached_property
    def _transposed(self) -> tuple["SparseMatrix", torch.Tensor]:
        matrix, device = self._matrix, self.values.device
        places = sp.csr_matrix((np.arange(matrix.nnz), matrix.indices, matrix.indptr), self.shape)
        order = torch.as_tensor(places.T.tocsr().data, device=device)
        return SparseMatrix(matrix.T, device), order


@cache
def _skip_first_use_warnings() -> None:
    """With a process's first sparse tensor, torch warns that they are in beta and unchecked."""
    with warnings.catch_warnings(action="ignore"):
        torch.sparse_csr_tensor([0, 1], [0], [1.0], (1, 1))
