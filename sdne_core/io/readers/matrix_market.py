"""Matrix Market. scipy refuses the loose banners and sizes of many published files."""

from dataclasses import replace

import numpy as np

from sdne_core.errors import InputError
from sdne_core.io.readers.delimited import split_text
from sdne_core.io.readers.links import Links, matrix_links
from sdne_core.io.readers.source import Content
from sdne_core.io.readers.table import Table
from sdne_core.settings.reading import ReadSettings


def read_matrix_market(content: Content, settings: ReadSettings) -> Links:
    banner = "".join(content.text[:300].lstrip().lower().splitlines()[:1]).split()
    if "complex" in banner:
        raise InputError("The matrix is complex. Save its real part or its absolute values.")
    table = split_text(content.text, ReadSettings(comments=True, separator="space"))
    size, body = table.words.integer[table.row(0)].tolist(), table.take(slice(1, None))
    if len(size) != (2 if "array" in banner else 3) or min(size) < 0:
        raise InputError(
            f"Line {table.lines[0]} must give the numbers of rows, columns and entries. Add it, or "
            "set format=edges."
        )
    shape = size[0], size[1]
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
            weights = body.weights(body.column(2), np.arange(len(body)), settings.decimal)
    links = matrix_links(shape, ends, weights, bipartite=settings.bipartite, first_id=1)
    return replace(links, notes=("Nodes are numbered by row, from 1.", *links.notes))


def _dense_entries(
    body: Table, shape: tuple[int, int], banner: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Values run down the columns, and a symmetric matrix stores its lower triangle."""
    rows, _, codes = body.cells()
    values = body.weights(codes, rows, "point")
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
