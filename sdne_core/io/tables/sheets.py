"""Excel workbooks and Parquet files as Tables."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdne_core.errors import InputError
from sdne_core.graph import cell_text
from sdne_core.io.formats.records import as_cell
from sdne_core.io.readers import limits
from sdne_core.io.readers.numbers import UNCALCULATED
from sdne_core.io.readers.problems import counted, parsing
from sdne_core.io.readers.source import Content, choose_part
from sdne_core.io.tables.table import Table

_EXCEL_ROWS = 1_048_576
# A formula that no spreadsheet has calculated, as libraries write it.
_NO_RESULT = rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'


def read_workbook(content: Content, nodes: bool) -> Table:
    import openpyxl  # It parses through defusedxml, which is a dependency for that reason too.

    if "xl/workbook.xml" not in content.members:
        raise InputError("This document is not an .xlsx workbook. Save the table as CSV or .xlsx.")
    # openpyxl warns of styles and extensions, none of which are read here.
    with parsing("an Excel workbook"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(
            BytesIO(content.data), read_only=True, data_only=True, keep_links=False
        )
        sheets = book.worksheets
        filled = [s.title for s in sheets if s.sheet_state == "visible" and _has_table(s)]
        titles = [sheet.title for sheet in sheets]
        name = choose_part(titles, filled, content.reading, "sheet with a table", nodes)
        xml = ZipFile(BytesIO(content.data)).read(book[name]._worksheet_path)
        formulas = {cell.decode() for cell in re.findall(_NO_RESULT, xml)}
        table = Table.from_rows(_rows(book[name], formulas)).without_margin()
    if formulas:
        table = table.noting(f"Found {counted(len(formulas), 'formula')} with no saved result.")
    return table.noting(f"Read the sheet {name!r}.") if len(sheets) > 1 else table


def _has_table(sheet: Any) -> bool:
    """A sheet of notes has one cell per row."""
    return any(sum(map(bool, cells)) > 1 for _, cells in islice(_rows(sheet, set()), 100))


def _rows(sheet: Any, formulas: set[str]) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # The stated size is often wrong.
    seen = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > _EXCEL_ROWS:
            raise ValueError("more rows than Excel allows")
        limits.check_cells(seen := seen + len(row))
        cells = ["" if cell.value is None else _shown(cell) for cell in row]
        for at, cell in enumerate(row if formulas else ()):
            cells[at] = UNCALCULATED if getattr(cell, "coordinate", "") in formulas else cells[at]
        if any(cells):
            yield number, cells


def _shown(cell: Any) -> str:
    """A cell as Excel shows it, where that matters to an id: 1 and not 1.0, 007 and not 7."""
    if isinstance(cell.value, datetime):
        return str(cell.value).removesuffix(" 00:00:00")
    text = cell_text(cell.value).strip()
    if text.isdigit() and re.fullmatch("0{2,30}", cell.number_format):
        return text.zfill(len(cell.number_format))
    return text


def read_parquet(content: Content) -> Table:
    import pyarrow.parquet as pq

    with parsing("Parquet"):
        file = pq.ParquetFile(BytesIO(content.data))
        about, names = file.metadata, file.schema_arrow.names
        groups = [about.row_group(at) for at in range(about.num_row_groups)]
        limits.check_edges(rows := sum(abs(group.num_rows) for group in groups))
        chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
        limits.check_cells(max(rows * len(names), sum(abs(chunk.num_values) for chunk in chunks)))
        limits.check_bytes(sum(abs(group.total_byte_size) for group in groups))
        leaves = [about.schema.column(at).path for at in range(about.num_columns)]
        # Text stays dictionary-encoded, or one long value repeated could fill the memory.
        file = pq.ParquetFile(BytesIO(content.data), read_dictionary=leaves)
        stored = file.read(use_threads=False)
        stored.validate(full=True)
        columns = (_distinct(column.combine_chunks()) for column in stored.columns)
        return Table.from_columns(names, stored.num_rows, columns).without_margin()


def _distinct(column: pa.Array) -> tuple[np.ndarray, list[str]]:
    """Each cell's position among the column's texts. Records within a cell are no attribute."""
    item = column.type.value_type if pa.types.is_list(column.type) else column.type
    if pa.types.is_nested(item) or pa.types.is_null(item):
        return np.full(len(column), -1), []
    if pa.types.is_list(column.type):
        if pa.types.is_dictionary(item):
            labels = column.flatten()
            sizes = pc.binary_length(labels.dictionary).take(labels.indices)
            limits.check_bytes(pc.sum(sizes).as_py() or 0)
        return np.arange(len(column)), [cell_text(as_cell(cell)) for cell in column.to_pylist()]
    encoded = column.dictionary_encode()
    values = encoded.dictionary
    if pa.types.is_binary(values.type) or pa.types.is_integer(values.type):
        values = values.cast(pa.string())
    positions = encoded.indices.cast(pa.int64()).fill_null(-1).to_numpy()
    return positions, [v if isinstance(v, str) else cell_text(v) for v in values.to_pylist()]
