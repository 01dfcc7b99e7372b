"""Classes of nodes, one or several each, taken from a column of the node table."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp
from numpy.typing import ArrayLike

_DECIMAL = re.compile(r"-?\d*\.\d+")


@dataclass(frozen=True, eq=False)
class Labels:
    """Class names, and an (n, classes) 0/1 matrix in which an unlabelled node has an empty row."""

    names: list[str]
    membership: sp.csr_matrix

    @classmethod
    def of(cls, classes: "Labels | ArrayLike") -> "Labels":
        """From a class for each node, or from an (n, classes) matrix of 0 and 1."""
        if isinstance(classes, Labels):
            return classes
        if isinstance(classes, np.ndarray) and classes.ndim == 2 and classes.shape[1] > 1:
            names = [str(number) for number in range(classes.shape[1])]
            return cls(names, sp.csr_matrix(classes != 0, dtype=np.float32))
        cells = classes.ravel() if isinstance(classes, np.ndarray) else classes
        return cls.from_column(pd.Series(cells))

    @classmethod
    def from_codes(cls, names: list[str], codes: np.ndarray) -> "Labels":
        """Node i is in class `codes[i]`, or in none for −1."""
        rows = np.flatnonzero(codes >= 0)
        ones = np.ones(len(rows), np.float32)
        return cls(names, sp.csr_matrix((ones, (rows, codes[rows])), (len(codes), len(names))))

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
        counts, codes = self.counts, self.membership.indices
        if counts.max(initial=0) > 1:
            rows = np.repeat(np.arange(len(counts)), counts)
            codes = codes[np.lexsort((codes, self.sizes[codes], rows))]
        primary = np.full(len(counts), -1)
        primary[counts > 0] = codes[self.membership.indptr[:-1][counts > 0]]
        return primary

    @cached_property
    def separator(self) -> str | None:
        """What parts the levels of classes such as a.b.c, if most are like that."""
        for mark in "./>":
            paths = [name for name in self.names if mark in name and not _DECIMAL.fullmatch(name)]
            tops = {name.partition(mark)[0] for name in paths}
            if 2 * len(paths) > len(self.names) and len(tops) < len(paths):
                return mark
        return None

    @property
    def depth(self) -> int:
        """How many levels the deepest class has."""
        mark = self.separator
        return max(name.count(mark) for name in self.names) + 1 if mark else 1

    def has(self, code: int) -> np.ndarray:
        """Whether each node is in the class of this number."""
        return self.membership @ (np.arange(len(self.names)) == code) > 0

    def members_of(self, names: Collection[str]) -> np.ndarray:
        """Whether each node is in one of these classes."""
        return self.membership @ np.array([name in names for name in self.names], np.float32) > 0

    def rolled_up(self, depth: int) -> "Labels":
        """With each class cut to its first `depth` levels."""
        if not (mark := self.separator):
            return self
        cut = [mark.join(name.split(mark)[:depth]).strip() for name in self.names]
        names, parents = np.unique(cut, return_inverse=True)
        into = Labels.from_codes(names.tolist(), parents)
        return Labels(into.names, (self.membership @ into.membership).sign())
