"""Matrix Market. scipy refuses the loose banners and sizes of many published files."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links, matrix_links
from sdne_core.io.readers.source import Content
from sdne_core.io.tables.table import Table
from sdne_core.io.tables.text import split_text
from sdne_core.settings.reading import ReadSettings


def read_matrix_market(content: Content) -> Links:
    matrix, bipartite = load_matrix_market(content), content.reading.settings.bipartite
    links = matrix_links(matrix, bipartite, first_id=1)
    return replace(links, directed=links.directed and "symmetric" not in _banner(content))


def _banner(content: Content) -> str:
    return content.text[:300].lstrip().lower().partition("\n")[0]


def load_matrix_market(content: Content) -> sp.coo_matrix:
    """The entries as stored, which of a symmetric matrix are one triangle."""
    banner = _banner(content).split()
    if "complex" in banner:
        raise InputError("The matrix is complex. Save its real part or its absolute values.")
    table = split_text(content.text, ReadSettings(comments=True, separator="space"))
    size, body = table.words.integer[table.row(0)].tolist(), table.take(slice(1, None))
    if len(size) != (2 if "array" in banner else 3) or min(size) < 0:
        raise InputError(f"Line {table.lines[0]} must give the rows, columns and entries. Add it.")
    shape = size[0], size[1]
    limits.check_nodes(max(shape))
    if "array" in banner:
        ends, weights = _dense_entries(body, shape, banner)
    else:
        _check_length(len(body), size[2])
        ends = np.column_stack([body.words.integer[body.column(at)] for at in (0, 1)]) - 1
        if (outside := ((ends < 0) | (ends >= shape)).any(axis=1)).any():
            raise InputError(
                f"Line {body.lines[outside.argmax()]} is not a row and a column of this "
                f"{shape[0]:,} × {shape[1]:,} matrix, counted from 1. Correct it or the size line."
            )
        weights = np.ones(len(body))
        if "pattern" not in banner and body.width > 2:
            weights = _numbers(body, body.column(2), np.arange(len(body)))
    return sp.coo_matrix((weights, tuple(ends.T)), shape=shape)


def _numbers(body: Table, codes: np.ndarray, rows: np.ndarray) -> np.ndarray:
    values, bad = body.numbers(codes, None)
    if bad.any():
        raise InputError(f"Line {body.lines[rows[bad][0]]} holds no finite number. Correct it.")
    return values


def _dense_entries(
    body: Table, shape: tuple[int, int], banner: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Values run down the columns, and a symmetric matrix stores its lower triangle."""
    rows, _, codes = body.cells()
    values = _numbers(body, codes, rows)
    if "general" in banner:
        _check_length(len(values), count := shape[0] * shape[1])
        columns, rows = np.divmod(np.arange(count), max(shape[0], 1))
    else:
        skew, n = int("skew-symmetric" in banner), max(shape)
        _check_length(len(values), n * (n + 1) // 2 - skew * n)
        columns, rows = np.triu_indices(min(shape), skew)
    return np.column_stack([rows, columns]), values[: len(rows)]


def _check_length(found: int, declared: int) -> None:
    if found < declared:
        raise InputError(
            f"The file is cut short: it declares {declared:,} entries and holds {found:,}. "
            "Download it again, or correct its size line."
        )
