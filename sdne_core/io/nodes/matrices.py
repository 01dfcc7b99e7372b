"""A matrix with a row per node, as features and embeddings are saved."""

import os
import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN, cell_text
from sdne_core.io.formats.arrays import (
    FEATURE_NAMES,
    ID_VARIABLES,
    is_matrix,
    load_arrays,
    take_names,
)
from sdne_core.io.formats.json_graphs import parse_json
from sdne_core.io.formats.matrix_market import load_matrix_market
from sdne_core.io.formats.signatures import signature
from sdne_core.io.nodes.tables import node_rows
from sdne_core.io.readers import limits, names
from sdne_core.io.readers.problems import cause_of, listed, parsing, unused
from sdne_core.io.readers.reading import Reading
from sdne_core.io.readers.source import Content, Upload, load
from sdne_core.io.tables.table import Table, all_distinct, counts_rows
from sdne_core.settings.reading import ReadSettings

_MATRIX_NAMES = ("embedding", "embeddings", "vectors", "emb", *FEATURE_NAMES, "matrix")


@dataclass(frozen=True, eq=False)
class NodeMatrix:
    """`ids` names the rows and `names` the columns, where the source does. A gap is NaN.

    `escaped` says how an export of ours would have changed an id in this kind of file.
    """

    matrix: Any
    ids: list[str] | None = None
    names: list[str] | None = None
    classes: list[str] | None = None
    notes: list[str] = field(default_factory=list)
    escaped: Literal["apostrophe", "percent"] | None = None

    def row_ids(self, node_ids: list[str]) -> tuple[pd.Index, str]:
        """Each row's id, and how it is known. Rows without ids suit a graph of numbered nodes."""
        n = self.matrix.shape[0]
        if self.ids is not None:
            if (ids := pd.Index(self.ids, dtype=object)).has_duplicates:
                twice = listed(ids[ids.duplicated()], 3)
                raise InputError(f"Several rows have the id {twice}. Keep one row for each node.")
            return ids, "by id"
        numbers = [int(node) if node.isdecimal() and len(node) < 10 else -1 for node in node_ids]
        first = 0 if min(numbers) == 0 else 1 if max(numbers) == n else None
        if first is None or min(numbers) < 0 or max(numbers) >= n + first:
            raise InputError(
                f"The {n:,} rows have no ids, and the graph's ids ({listed(node_ids, 3)}) are not "
                "their numbers. Save the ids with them: a first column, or an array named ids."
            )
        return pd.Index(
            np.arange(first, first + n).astype(str), dtype=object
        ), f"by row number from {first}"


def read_node_matrix(source: Any, node_ids: list[str], title: str) -> NodeMatrix:
    """From a file, a DataFrame or an array. `node_ids` helps to tell which column holds ids."""
    try:
        if isinstance(source, pd.DataFrame):
            return _from_frame(source, node_ids)
        if not isinstance(source, str | os.PathLike | Upload):
            return _from_arrays({"matrix": source if sp.issparse(source) else np.asarray(source)})
        content = load(source, reading := Reading(ReadSettings()), nodes=True)
        found = _from_content(content, node_ids)
        return replace(found, notes=[f"{title}: {note}" for note in (*reading.notes, *found.notes)])
    except InputError as error:
        raise InputError(f"{title}: {cause_of(error)}") from error


def _from_content(content: Content, node_ids: list[str]) -> NodeMatrix:
    format = signature(content)
    if format in ("npz", "mat"):
        return _from_arrays(load_arrays(content))
    if format == "json":
        return _from_json(parse_json(content))
    if format == "matrix-market":
        matrix = load_matrix_market(content).tocsr()
        return NodeMatrix(
            matrix + sp.tril(matrix, -1).T if "symmetric" in content.text[:80] else matrix
        )
    if not content.members and not content.is_parquet and (found := _from_word2vec(content)):
        return found
    return from_table(node_rows(content, node_ids), node_ids, content.suffix)


def _from_json(document: Any) -> NodeMatrix:
    """Each id has its list of numbers, or in lists of different lengths its features' numbers."""
    with parsing("a map from ids to lists of numbers"):
        sizes = [len(row) for row in document.values()]
        values = np.array([cell for row in document.values() for cell in row], float)
        if len(set(sizes)) == 1:
            return NodeMatrix(values.reshape(len(sizes), -1), list(document))
        if (values % 1).any() or not all(isinstance(row, list) for row in document.values()):
            raise ValueError("the lists differ in length")
    columns, used = pd.factorize(values, sort=True)
    matrix = sp.csr_matrix((np.ones(len(values)), columns, np.cumsum([0, *sizes])))
    return NodeMatrix(matrix, list(document), [f"feature {number:.0f}" for number in used])


def _from_word2vec(content: Content) -> NodeMatrix | None:
    """A line of counts, then an id and its numbers on each line, with no quoting."""
    counts = re.match(r"(\d{1,9}) (\d{1,6}) *\n(.*)", content.text)
    if not counts or len(counts[3].split()) <= max(int(counts[2]), 2):
        return None
    n, width, lines = int(counts[1]), int(counts[2]), content.text.rstrip().split("\n")[1:]
    limits.check_cells(n * width)
    if len(lines) != n:
        raise InputError(f"Line 1 declares {n:,} rows and {len(lines):,} follow. Save it again.")
    rows = pc.split_pattern(
        pc.ascii_rtrim_whitespace(pa.array(lines, pa.large_string())),
        " ",
        max_splits=width,
        reverse=True,
    )
    if (short := pc.list_value_length(rows).to_numpy() <= width).any():
        raise InputError(f"Line {short.argmax() + 2} has fewer than {width} numbers. Correct it.")
    with parsing("word2vec text"):
        values = pc.list_slice(rows, 1).flatten().cast(pa.float32()).to_numpy()
    return NodeMatrix(
        values.reshape(n, width), pc.list_element(rows, 0).to_pylist(), escaped="percent"
    )


def _from_arrays(variables: dict[str, Any]) -> NodeMatrix:
    matrices = [
        name for name, array in variables.items() if is_matrix(array) or len(variables) == 1
    ]
    known = names.first_named(matrices, _MATRIX_NAMES)
    if known is None and len(matrices) != 1:
        raise InputError(
            f"The file has the arrays {listed(variables)}. Name one features or vectors."
        )
    matrix = variables.pop(matrices[known or 0])
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise InputError(f"Expected a matrix of numbers, not {matrix.shape} of {matrix.dtype}.")
    n, width = matrix.shape
    if np.shape(variables.get("types", 0)) == np.shape(variables.get("ids", 0)) == (n,):
        pairs = zip(variables.pop("types"), variables["ids"], strict=True)
        variables["ids"] = np.array([f"{kind}:{node}" for kind, node in pairs])
    ids = take_names(variables, n, *ID_VARIABLES, "keys", "words", "vocab")
    if ids is None and names.first_named(list(variables), ID_VARIABLES) is not None:
        raise InputError(f"The ids are not {n:,} distinct names. Give each row its own.")
    columns = take_names(variables, width, "attrnames", "featurenames", "columns", "terms")
    matrix = matrix.tocsr() if sp.issparse(matrix) else matrix
    return NodeMatrix(matrix, ids, columns, notes=unused(list(variables), "variable"))


def _from_frame(frame: pd.DataFrame, node_ids: list[str]) -> NodeMatrix:
    at = names.first_named(list(map(str, frame.columns)), names.ID_NAMES)
    if at is not None and isinstance(frame.index, pd.RangeIndex):
        frame = frame.set_index(frame.columns[at])
    numbers = frame.select_dtypes(["number", "bool"])
    ids = None if frame.index.equals(pd.RangeIndex(len(frame))) and at is None else frame.index
    if numbers.shape[1] and all(isinstance(kind, pd.SparseDtype) for kind in numbers.dtypes):
        matrix = numbers.sparse.to_coo().tocsr()
    else:
        matrix = numbers.to_numpy(float, na_value=np.nan)
    return NodeMatrix(
        matrix,
        None if ids is None else [cell_text(node) for node in ids.tolist()],
        None if isinstance(frame.columns, pd.RangeIndex) else list(map(str, numbers.columns)),
        notes=unused([str(name) for name in frame if name not in numbers], "column of text"),
    )


def from_table(table: Table, node_ids: list[str], suffix: str = "") -> NodeMatrix:
    """A row per node: perhaps its id, its numbers, and perhaps its class at the end."""
    # The first rows get words of their own, so that millions of numbers are not each examined.
    first = range(min(len(table), 1 + 100_000 // table.width))
    top, columns = Table.from_rows((row, table.row_text(row, None)) for row in first), table.columns
    words = top.words
    if (
        not table.names
        and (short := table.widths < table.width).any()
        and table.separator == "space"
    ):
        raise InputError(
            f"Line {table.lines[short.argmax()]} has too few numbers. Is it cut short?"
        )
    numeric = [at for at in range(table.width) if words.are_numbers(top.column(at))]
    key = names.first_named(table.names[:200], names.ID_NAMES)
    distinct = [at for at in range(min(table.width - 1, 3)) if all_distinct(table.column(at))]
    if key is None:
        whole = 0 in distinct and words.integer[top.column(0)].min() >= 0
        key = next(
            (at for at in distinct if at not in numeric), 0 if whole or 0 not in numeric else None
        )
    if key and names.plain(columns[0]) in ("column1", "unnamed0") and counts_rows(top, 0):
        numeric = numeric[1:]  # pandas' row numbers.
    ids = None if key is None else table.words[table.column(key)]
    if (
        ids
        and TYPE_COLUMN in columns
        and len(set(ids)) < len(ids) + (table.names[:2] == ("id", TYPE_COLUMN))
    ):
        kinds = table.words[table.column(columns.index(TYPE_COLUMN))]
        typed = [f"{kind}:{node}" for kind, node in zip(kinds, ids, strict=True)]
        ids = ids if set(ids) & set(node_ids) and len(set(ids)) == len(ids) else typed
    last = table.width - 1
    if table.names:
        label = names.first_named(table.names, ("class", "label", "labels", "target", "category"))
    else:
        binary = [(words.integer[top.column(at)] // 2 == 0).all() for at in (*numeric[1:30], last)]
        is_class = (
            suffix == ".content"
            or last not in numeric
            or (last > 8 and all(binary[:-1]) > binary[-1])
        )
        label = last if is_class else None
    used = [at for at in numeric if at not in (key, label)]
    if not used:
        raise InputError("The table has no column of numbers. Give it as the node table instead.")
    codes = np.stack([table.column(at) for at in used], axis=1)
    values, bad = table.numbers(codes.ravel(), None)
    if bad.any():
        line, cell = table.lines[bad.argmax() // len(used)], table.words[codes.ravel()[bad][:1]][0]
        raise InputError(f"Line {line}: {cell!r:.40} is not a finite number. Correct it.")
    taken = {key, *used}
    others = [name for at, name in enumerate(columns) if at not in taken]
    return NodeMatrix(
        values.reshape(codes.shape),
        ids,
        [columns[at] for at in used] if table.names else None,
        None if label is None else table.words[table.column(label)],
        unused(others, "column"),
        "apostrophe",
    )
