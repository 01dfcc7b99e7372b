"""Node attributes: numbers and label lists out of text, and which column is class or name."""

import re
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from sdne_core.graph import TYPE_COLUMN, Hypergraph, NodeSet
from sdne_core.io.readers import names
from sdne_core.io.readers.numbers import MISSING, matches, parse_numbers, texts
from sdne_core.io.readers.problems import AmbiguousInput
from sdne_core.io.readers.reading import FOUND, Reading
from sdne_core.settings.reading import NONE, ReadSettings

Nodes = TypeVar("Nodes", bound=NodeSet)
_MOST_CLASSES = 100
_LONGEST_EXACT_INTEGER = 15


def typed(nodes: pd.DataFrame, settings: ReadSettings) -> pd.DataFrame:
    """Columns of text as numbers, tuples of labels or text, with gaps as missing values."""
    return pd.DataFrame({name: _typed(nodes[name], settings) for name in nodes}, index=nodes.index)


def _typed(column: pd.Series, settings: ReadSettings) -> pd.Series:
    name = str(column.name)
    if column.dtype == object and any(isinstance(cell, tuple) for cell in column):
        return column.map(lambda cell: as_labels(cell) or None)
    which, distinct = pd.factorize(texts(column).fillna(""))
    cells = texts(distinct)
    is_name = name == settings.name_column or "name" in names.plain(name)
    is_code = name == settings.class_column and cells.str.contains(".", regex=False).any()
    values = None if is_name or is_code else _numbers(cells, settings.decimal)
    if values is None and not is_name:
        values = _label_lists(cells.tolist(), name)
    if values is None:
        # "NA" may be Namibia or North America, so among words only an empty cell is a gap.
        values = cells.where(cells != "").to_numpy(object, na_value=None)
    return pd.Series(values[which], column.index)


def as_labels(cell: str | tuple[str, ...]) -> tuple[str, ...]:
    return cell if isinstance(cell, tuple) else (cell,) * bool(cell)


def _numbers(cells: pd.Series, decimal: str | None) -> np.ndarray | None:
    if matches(cells, f"0[0-9]+|[0-9]{{{_LONGEST_EXACT_INTEGER + 1},}}").any():
        return None  # Codes such as 007 would not survive.
    try:
        values, unreadable = parse_numbers(cells, decimal)
    except AmbiguousInput:
        return None
    if unreadable.any() or matches(cells, MISSING).all():
        return None
    if pd.Series(values[values % 1 > 0]).duplicated().any() and not cells.str.contains("e").any():
        return None  # Nor would the codes 1.1 and 1.10.
    return values.astype(np.int64) if matches(cells, r"-?[0-9]{1,15}").all() else values


def _label_lists(cells: list[str], name: str) -> np.ndarray | None:
    """Split cells such as "a;b" or "['a', 'b']", if their parts behave like labels."""
    if all(re.fullmatch(r"(\[.*\])?", cell) for cell in cells) and any(cells):
        lists = [[part.strip(" '\"") for part in cell[1:-1].split(",")] for cell in cells]
    else:
        mark = next((mark for mark in ";|," if any(mark in cell for cell in cells)), None)
        if mark is None:
            return None
        lists = [[part.strip() for part in cell.split(mark)] for cell in cells]
        later = {part for parts in lists for part in parts[1:]}
        # "Paris, France" is one value: no part of it also leads another cell or stands alone.
        alone = {parts[0] for parts in lists if len(parts) == 1}
        reused = any(p[0] in later or (len(p) > 1 and p[0] in alone) for p in lists if p[0])
        if names.plain(name) in names.DISPLAY_NAMES and mark == ",":
            reused = reused and len(later | {parts[0] for parts in lists}) <= len(cells)
        if not reused and (mark == "," or names.plain(name) not in names.CLASS_NAMES):
            return None
    labels = (tuple(dict.fromkeys(filter(None, parts))) or None for parts in lists)
    return np.fromiter(labels, object, len(lists))


def with_roles(graph: Nodes, reading: Reading, candidates: list[str]) -> Nodes:
    """Set the class and name columns: as asked, or the likeliest candidates, or as they were."""
    nodes, notes = graph.nodes, list(graph.notes)
    roles: dict[str, Any] = {}
    free = [name for name in candidates if name != TYPE_COLUMN or not isinstance(graph, Hypergraph)]
    for role, rule in (("name_column", display_names), ("class_column", classes)):
        taken = (reading.settings.class_column, reading.settings.name_column)
        wanted = reading.decide(role, {rule: FOUND}, nodes[[n for n in free if n not in taken]])
        roles[role] = getattr(graph, role) if wanted is None else None
        if wanted not in (None, NONE):
            roles[role] = nodes.columns[names.find_name(list(nodes), wanted, "node attribute")]
    if (name := roles["class_column"]) not in (None, graph.class_column):
        count = nodes[name].explode().nunique()
        notes.append(f"The classes ({count:,}) are the node attribute {name!r}.")
    if (name := roles["name_column"]) not in (None, graph.name_column):
        notes.append(f"Display names are the node attribute {name!r}.")
    return replace(graph, notes=notes, **roles)


def _ranked(nodes: pd.DataFrame, vocabulary: tuple[str, ...]) -> list[str]:
    known = [name for name in nodes if names.plain(name) in vocabulary]
    return sorted(known, key=lambda name: vocabulary.index(names.plain(name)))


def _is_unnamed(name: str) -> bool:
    return re.fullmatch(r"column \d+", name) is not None


def display_names(nodes: pd.DataFrame) -> str | None:
    """It is named like a name or not at all, and holds text that seldom repeats."""
    others = [name for name in nodes if "name" in names.plain(name) or _is_unnamed(name)]
    for name in dict.fromkeys([*_ranked(nodes, names.DISPLAY_NAMES), *others]):
        cells = nodes[name].dropna()
        if len(cells) and isinstance(cells.iloc[0], str) and cells.nunique() > 0.8 * len(cells):
            return name
    return None


def classes(nodes: pd.DataFrame) -> str | None:
    """It is named like a class, or is the first column of text with few values."""
    named = _ranked(nodes, names.CLASS_NAMES)
    hinted = [n for n in nodes if re.search("class|categ|commun|cluster|group", names.plain(n))]
    text = nodes.select_dtypes(exclude="number")
    for name in dict.fromkeys([*named, *hinted, *text, *nodes.columns[-1:]]):
        cells = nodes[name].explode().dropna()
        count, numeric = cells.nunique(), pd.api.types.is_numeric_dtype(nodes[name])
        if count < 2 or (numeric and (cells % 1 != 0).any()):
            continue
        most = max(_MOST_CLASSES, _is_unnamed(name) * len(cells) / 10)
        if name in named and names.plain(name) != "value":
            if count <= max(0.8 * len(cells), 3):
                return name
        elif count <= min(0.7 * len(cells), most) and names.plain(name) not in names.DRAWING_NAMES:
            # Of unnamed numbers only the last can be a class, and not if it is one more 0 or 1.
            last = _is_unnamed(name) and name == nodes.columns[-1]
            coded = name in named or name in hinted or (last and (count > 2 or nodes.shape[1] < 9))
            if coded or not numeric:
                return name
    return None
