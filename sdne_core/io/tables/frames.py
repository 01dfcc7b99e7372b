"""Links that are in memory already: a DataFrame, or an array such as a 2 × m edge_index."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import cell_text
from sdne_core.io.formats.records import as_cell
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.names import named_ends
from sdne_core.io.tables.table import Table


def is_in_memory(source: object) -> bool:
    """Whether this is a DataFrame, an array, a tensor or a list of pairs."""
    return isinstance(source, list) or hasattr(source, "__array__")


def frame_table(source: object) -> Table:
    frame = source if isinstance(source, pd.DataFrame) else _from_array(source)
    header = [str(name) for name in frame.columns]
    if any(frame.index.names) and not named_ends(header):  # As groupby leaves the ends.
        return frame_table(frame.reset_index(allow_duplicates=True))
    if _is_matrix(frame, header):
        return frame_table(frame.rename_axis("").reset_index(allow_duplicates=True))
    limits.check_edges(len(frame))
    limits.check_cells(frame.size)
    return Table.from_columns(header, len(frame), (_distinct(cells) for _, cells in frame.items()))


def _distinct(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    if column.dtype == object:
        column = column.map(lambda c: str(c) if isinstance(c, tuple) else cell_text(as_cell(c)))
    positions, values = pd.factorize(column)
    return positions, list(map(cell_text, values.tolist()))


def in_index_order(links: Links, source: object) -> Links:
    """An edge_index numbers the rows of other arrays, so node i is put in row i."""
    is_index = not isinstance(source, pd.DataFrame | list) and len(np.asarray(source)) == 2
    if not is_index or not all(node.isdecimal() for node in links.node_ids):
        return links
    numbers = np.array(links.node_ids, float)
    if numbers.max(initial=0) >= min(2 * len(numbers) + 100, limits.MAX_NODES):
        return links  # They are ids, and most rows would be empty.
    node_ids = [str(row) for row in range(int(numbers.max(initial=0)) + 1)]
    return replace(links, node_ids=node_ids, ends=numbers.astype(int)[links.ends])


def _is_matrix(frame: pd.DataFrame, header: list[str]) -> bool:
    """Whether it is an adjacency matrix, whose index holds the rows' names."""
    square = len(frame) == len(header) > (3 if frame.columns.dtype.kind == "i" else 0)
    return square and set(header) == set(map(str, frame.index))


def _from_array(source: object) -> pd.DataFrame:
    try:
        array = np.asarray(source)
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"Expected an array of links on the CPU: {error}") from error
    if array.ndim != 2 or not (len(array) == 2 or array.shape[1] in (2, 3)):
        raise InputError(
            f"An array of links is 2 × m, m × 2 or m × 3, but this one is {array.shape}. "
            "Give an adjacency matrix to fit as it is."
        )
    is_index = len(array) == 2 and not (isinstance(source, list) and isinstance(source[0], tuple))
    array = array.T if is_index else array
    return pd.DataFrame(array, columns=["source", "target", "weight"][: array.shape[1]])
