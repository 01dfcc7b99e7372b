"""The sparse operations that keep SDNE and DHNE linear in the edges, on any device."""

import warnings
from functools import cached_property

import numpy as np
import scipy.sparse as sp
import torch
from torch.nn.functional import embedding_bag

warnings.filterwarnings("ignore", "Sparse (CSR tensor support is in beta|invariant checks)")


class SparseMatrix:
    """A fixed pattern of non-zeros. Each product may be given other `values` for that pattern."""

    def __init__(self, matrix: sp.spmatrix, device: torch.device) -> None:
        self._matrix = matrix = sp.csr_matrix(matrix, dtype=np.float32).sorted_indices()
        self.shape: tuple[int, int] = matrix.shape
        self.offsets = torch.as_tensor(matrix.indptr, dtype=torch.int64, device=device)
        self.columns = torch.as_tensor(matrix.indices, dtype=torch.int64, device=device)
        self.values = torch.as_tensor(matrix.data, device=device)

    def times(self, dense: torch.Tensor, values: torch.Tensor | None = None) -> torch.Tensor:
        """self @ dense."""
        return embedding_bag(
            self.columns,
            dense,
            self.offsets,
            mode="sum",
            per_sample_weights=self.values if values is None else values,
            include_last_offset=True,
        )

    def transposed_times(
        self, dense: torch.Tensor, values: torch.Tensor | None = None
    ) -> torch.Tensor:
        """self.T @ dense, with `values` in this matrix's own order."""
        transposed, order = self._transposed
        return transposed.times(dense, None if values is None else values.index_select(0, order))

    def sampled_product(self, left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        """The entries of left @ right.T at this pattern's non-zeros."""
        return torch.sparse.sampled_addmm(self._tensor, left, right.T, beta=0.0).values()

    @cached_property
    def _tensor(self) -> torch.Tensor:
        return torch.sparse_csr_tensor(self.offsets, self.columns, self.values, self.shape)

    @cached_property
    def _transposed(self) -> tuple["SparseMatrix", torch.Tensor]:
        matrix, device = self._matrix, self.values.device
        places = sp.csr_matrix((np.arange(matrix.nnz), matrix.indices, matrix.indptr), self.shape)
        order = torch.as_tensor(places.T.tocsr().data, device=device)
        return SparseMatrix(matrix.T, device), order
