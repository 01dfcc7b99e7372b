"""Classes of nodes, one or several each, taken from a column of the node table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp


@dataclass(frozen=True, eq=False)
class Labels:
    """Class names, and an (n, classes) 0/1 matrix in which an unlabelled node has an empty row."""

    names: list[str]
    membership: sp.csr_matrix

    @classmethod
    def from_column(cls, column: pd.Series) -> "Labels":
        """A cell holds a class, a tuple of classes, or nothing."""
        cells = column.reset_index(drop=True).explode().dropna()
        if pd.api.types.is_float_dtype(cells):
            cells = cells.convert_dtypes()  # A gap must not turn class 3 into "3.0".
        codes, found = pd.factorize(cells.astype(str))
        numbers = pd.to_numeric(found, errors="coerce")
        order = np.argsort(found if numbers.isna().any() else numbers, kind="stable")
        membership = sp.csr_matrix(
            (np.ones(len(codes), np.float32), (cells.index, np.argsort(order)[codes])),
            shape=(len(column), len(found)),
        )
        return cls(list(found[order]), membership.sign())

    @property
    def counts(self) -> np.ndarray:
        """How many classes each node has."""
        return np.diff(self.membership.indptr)

    @property
    def sizes(self) -> np.ndarray:
        """How many nodes each class has."""
        return self.membership.getnnz(axis=0)

    @property
    def primary(self) -> np.ndarray:
        """One class number per node: its rarest, which says most about it, or -1 for none."""
        if not self.names:
            return np.full(len(self.counts), -1)
        rarest = self.membership.multiply(1 / self.sizes).tocsr().argmax(axis=1)
        return np.where(self.counts > 0, np.asarray(rarest).ravel(), -1)
