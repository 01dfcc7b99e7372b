"""CSV for spreadsheets, in which users' text never arrives as a formula."""

import json
from collections.abc import Iterable
from io import BytesIO
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute, csv

from sdne_core.figures.captions import describe_groups
from sdne_core.figures.columns import region_column
from sdne_core.graph import TYPE_COLUMN, Graph, Hypergraph, as_graph
from sdne_core.io.escaping import as_text
from sdne_core.io.run import Run
from sdne_core.numerics.threads import side_by_side

_CELLS_AT_ONCE = 1_000_000


def write_table(table: pd.DataFrame, file: BinaryIO) -> None:
    texts = {
        number: _texts(column)
        for number, (_, column) in enumerate(table.items())
        if not pd.api.types.is_numeric_dtype(column)
    }
    header = table.iloc[:0].rename(columns=as_text).to_csv(index=False, lineterminator="\n")
    is_ascii = header.isascii() and all(
        compute.all(compute.string_is_ascii(cells), min_count=0).as_py() for cells in texts.values()
    )
    # Without a byte order mark, Excel on Windows reads the file in the local code page.
    file.write(header.encode("utf-8" if is_ascii else "utf-8-sig"))
    height = _CELLS_AT_ONCE // (table.shape[1] + 1) + 1

    def lines(start: int) -> pa.Buffer:
        rows = slice(start, start + height)
        columns = {
            str(number): texts[number][rows] if number in texts else pa.array(column)
            for number, (_, column) in enumerate(table.iloc[rows].items())
        }
        options = csv.WriteOptions(include_header=False)
        csv.write_csv(pa.table(columns), text := pa.BufferOutputStream(), options)
        return text.getvalue()

    for text in side_by_side(lines, range(0, len(table), height)):
        file.write(text)


def table_bytes(table: pd.DataFrame) -> bytes:
    write_table(table, buffer := BytesIO())
    return buffer.getvalue()


def node_table(graph: Graph | Hypergraph, **extra: np.ndarray) -> pd.DataFrame:
    """Ids, then `extra`, then the user's own columns, renamed where those names are taken."""
    table = pd.DataFrame({"id": graph.node_ids, **extra})
    for name, column in graph.nodes[graph.text_columns].items():
        while name in table:
            name = f"node_{name}"
        table[name] = column.array
    return table


def write_embedding(run: Run, file: BinaryIO) -> None:
    table = pd.DataFrame(run.embedding, copy=False).add_prefix("y")
    if isinstance(run.graph, Hypergraph):
        table.insert(0, TYPE_COLUMN, run.graph.nodes[TYPE_COLUMN].array)
    table.insert(0, "id", run.graph.node_ids)
    write_table(table, file)


def write_map(run: Run, file: BinaryIO) -> None:
    assert run.layout
    x, y = run.layout.coords.T
    graph, clusters = run.graph, run.layout.clusters
    derived = {"cluster": clusters.coarse + 1, "fine_cluster": clusters.fine + 1}
    derived["caption"] = np.array(describe_groups(graph, clusters.coarse), object)[clusters.coarse]
    if run.style.regions:
        labels = region_column(graph, run.style.regions).labels
        derived["region"] = np.array([*labels.names, ""], object)[labels.primary]
    if run.is_directed and (arcs := as_graph(graph).arcs) is not None:
        derived |= {"out_degree": arcs.getnnz(axis=1), "in_degree": arcs.getnnz(axis=0)}
    table = node_table(graph, x=x, y=y, degree=graph.degrees, **derived)
    # The new columns go last, so that every other one stays where programs expect it.
    write_table(table[[*table.columns.drop(list(derived)), *derived]], file)


def write_history(run: Run, file: BinaryIO) -> None:
    rows = [
        {"phase": step.phase, "epoch": step.epoch, **step.losses, "total": step.total}
        | {f"weight of {name}": weight for name, weight in step.weights.items()}
        | step.measures
        for step in run.history
    ]
    write_table(pd.DataFrame(rows or {"phase": [], "epoch": []}), file)


def write_scores(run: Run, file: BinaryIO) -> None:
    record = {
        "method": run.settings.method.name,
        "settings": run.settings.text(),
        "projection": run.layout and run.layout.settings.text(),
        "scores": run.all_scores(),
        "stop_reason": run.stop_reason,
        "notes": [*run.graph.notes, *(run.layout.notes if run.layout else ())],
    }
    file.write(json.dumps(record, indent=2, ensure_ascii=False).encode())


def _texts(cells: Iterable[Any]) -> pa.Array:
    return pa.array([as_text(cell) for cell in cells], pa.string())
