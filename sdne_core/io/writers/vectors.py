"""Embeddings in the formats of other programs. Each gives every id back exactly."""

from typing import BinaryIO

import numpy as np
import pyarrow as pa
from pyarrow import compute, csv

from sdne_core.graph import TYPE_COLUMN, Hypergraph, cell_text
from sdne_core.io.escaping import BREAKS_CELL, BREAKS_WORD, percent_encoded
from sdne_core.io.run import Run
from sdne_core.io.writers.tables import node_table

_ROWS_AT_ONCE = 20_000


def write_npz(run: Run, file: BinaryIO) -> None:
    arrays = {"ids": np.array(run.graph.node_ids), "embedding": run.embedding}
    if isinstance(run.graph, Hypergraph):
        arrays["types"] = run.graph.nodes[TYPE_COLUMN].to_numpy(str)
    np.savez(file, allow_pickle=False, **arrays)


def write_word2vec(run: Run, file: BinaryIO) -> None:
    words = run.graph.unique_ids
    file.write("{} {}\n".format(*run.embedding.shape).encode())
    for start in range(0, len(words), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        numbers = [pa.array(column).cast(pa.string()) for column in run.embedding[rows].T]
        names = pa.array([percent_encoded(word, BREAKS_WORD) for word in words[rows]])
        lines = compute.binary_join_element_wise(names, *numbers, " ").to_pylist()
        file.write("".join(f"{line}\n" for line in lines).encode())


def write_projector_vectors(run: Run, file: BinaryIO) -> None:
    table = pa.table({str(number): column for number, column in enumerate(run.embedding.T)})
    csv.write_csv(table, file, csv.WriteOptions(include_header=False, delimiter="\t"))


def write_projector_metadata(run: Run, file: BinaryIO) -> None:
    # The Projector takes a header only where there are two columns or more; degree sees to that.
    table = node_table(run.graph, degree=run.graph.degrees)
    for row in [table.columns, *table.itertuples(index=False)]:
        cells = (percent_encoded(cell_text(cell), BREAKS_CELL) for cell in row)
        file.write(("\t".join(cells) + "\n").encode())
