"""Which columns of a table are the source, the target, the weight or a hyperedge."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.io.readers import columns as names
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.problems import AmbiguousInput, listed
from sdne_core.io.readers.table import EMPTY, Table, all_distinct, counts_rows
from sdne_core.settings.reading import NONE, ReadSettings

_TIMESTAMP = r"([0-9]{9,10}|1[0-9]{12})(\.[0-9]+)?"
_FRACTION = r"[-+]?[0-9]*[.,][0-9]*[1-9][0-9]*([eE][-+]?[0-9]+)?"
_NOT_NODES = ("weight", "count", "timestamp")


def shared_ids(table: Table, first: int, second: int) -> int:
    """How many ids two columns have in common."""
    return len(np.setdiff1d(np.intersect1d(table.column(first), table.column(second)), [EMPTY]))


def _likeness(table: Table, first: int, second: int) -> float:
    """The share of two columns' ids that stand in both."""
    either = len(np.union1d(table.column(first), table.column(second)))
    return shared_ids(table, first, second) / either


def relation_in_middle(table: Table) -> bool:
    if (
        table.words.numeric[table.column(1)].all()
        or shared_ids(table, 0, 1)
        or shared_ids(table, 1, 2)
    ):
        return False
    relations, targets = (len(pd.unique(table.column(at))) for at in (1, 2))
    if table.words.are_numbers(table.column(2)) and not table.words.are_numbers(table.column(0)):
        return False
    return shared_ids(table, 0, 2) > 0 or (relations == 1 < targets)


def has_index_column(table: Table) -> bool:
    """Whether the first column only numbers the rows, as pandas and R write it."""
    if table.width < 3 or not all_distinct(table.column(0)):
        return False
    if table.names:
        name = names.plain(table.names[0])
        return name in names.INDEX_NAMES[:2] or (
            name in names.INDEX_NAMES and counts_rows(table, 0)
        )
    return counts_rows(table, 0) and not table.words.numeric[table.column(1)].any()


def edge_columns(table: Table, settings: ReadSettings) -> ReadSettings:
    columns = table.columns
    chosen = [names.find_name(columns, name) for name in (settings.source, settings.target) if name]
    if len(chosen) == 1:
        others = [at for at in _find_ends(table) if at not in chosen]
        chosen = [*chosen, others[-1]] if settings.source else [others[0], *chosen]
    source, target = chosen or _find_ends(table)
    if source == target:
        raise InputError(f"{columns[source]!r} is both source and target. Choose two columns.")
    if settings.weight is None:
        found = _find_weight(table, source, target)
        weight = NONE if found is None else columns[found]
    elif settings.weight.lower() == NONE:
        weight = NONE
    else:
        weight = columns[names.find_name(columns, settings.weight)]
    return replace(settings, source=columns[source], target=columns[target], weight=weight)


def _find_ends(table: Table) -> tuple[int, int]:
    header = table.names[:200]
    if ends := names.named_ends(header):
        times = names.stem(header[ends[0]]) in ("start", "from") and ends[0] > 1
        if not times or shared_ids(table, *ends) or not shared_ids(table, 0, 1):
            return ends
    first = int(has_index_column(table))
    if (ends := names.numbered_ends(header)) and (ends[0] <= first or shared_ids(table, *ends)):
        _refuse_other_tables(table, ends)
        return ends
    weight = names.weight_column(header)
    usable = [at for at in range(first, min(table.width, 8)) if at != weight]
    if (
        len(usable) < 2
        and weight is not None
        and "weight" in names.plain(header[weight])
        and not first
    ):
        raise InputError(f"The table has only {listed(header)}. Add the links' other end.")
    usable = usable if len(usable) > 1 else [0, 1]
    ends = (usable[0], usable[1]) if len(usable) == 2 else _overlapping_ends(table, usable)
    _refuse_other_tables(table, ends)
    return ends


def _overlapping_ends(table: Table, usable: list[int]) -> tuple[int, int]:
    """Where names do not tell, the ends are the columns that draw on the same ids."""
    header, first = table.names, usable[0]
    sample = table.take(slice(20_000))
    if not header and relation_in_middle(sample) and not first:
        return 0, 2
    words = table.words
    numeric = [words.are_numbers(sample.column(at)) for at in usable]
    if not header and len(table) > 2 and words.integer[sample.column(2)].min() >= 0:
        early, late = _likeness(sample, 0, 1), _likeness(sample, 1, 2)
        numbered = len(table) > 7 and counts_rows(table, 0) and not all_distinct(table.column(1))
        is_star = words.numeric[table.column(0)[0]] and len(np.unique(sample.column(0))) == 1
        if late > 0.3 and (numbered or late > 3 * early) and not is_star:
            _ask_ends(table, [(0, 1), (1, 2)], "The first column may be a time or a row number.")
    if shared_ids(sample, *usable[:2]):
        return usable[0], usable[1]
    alike = [
        (usable[a], usable[b])
        for a, b in combinations(range(len(usable)), 2)
        if not numeric[a] and not numeric[b] and shared_ids(sample, usable[a], usable[b])
    ]
    if len(alike) == 1:
        return alike[0]
    if alike or (not header and not any(numeric[1:3])):
        pairs = [(usable[0], usable[1]), *(alike or combinations(usable[:3], 2))]
        _ask_ends(table, pairs, "Several columns could be the ends of the links.")
    return usable[0], usable[1]


def _refuse_other_tables(table: Table, ends: tuple[int, int]) -> None:
    sample = table.take(slice(1_000))
    cells = [table.words.text.take(sample.column(at)) for at in ends]
    fractions = sum(matches(column, _FRACTION).mean() > 0.7 for column in cells)
    apart = len(table) > 3 and not shared_ids(table, *ends)
    key, second = ("", "") if len(table.names) < 2 else map(names.plain, table.names[:2])
    describes = second in (*names.DISPLAY_NAMES, *names.CLASS_NAMES) or (
        apart and not any(names.stem(name) in names.ITEM_NAMES for name in table.names[:3])
    )
    if (
        key in names.ID_NAMES
        and describes
        and not names.numbered_ends(table.names[:9])
        and all_distinct(table.column(0))
    ):
        kind = f"a node table (columns {listed(table.names)}). Give it as the node table"
    elif (fractions == 1 and apart) or (fractions and table.width > 3):
        kind = "a table of measurements. Choose a file of links"
    elif apart and not table.names and matches(cells[0], r"(?s)(\S+ +){4}.*").mean() > 0.5:
        kind = "running text. Choose a file of links"
    else:
        return
    raise InputError(f"This looks like {kind}, or set the source and target columns.")


def _ask_ends(table: Table, pairs: list[tuple[int, int]], question: str) -> None:
    columns = table.columns
    readings = {
        f"{columns[a]} links to {columns[b]}": {"source": columns[a], "target": columns[b]}
        for a, b in pairs[:6]
    }
    raise AmbiguousInput(question, readings)


def _find_weight(table: Table, source: int, target: int) -> int | None:
    words = table.words
    if table.names and not all(names.is_placeholder(name) for name in table.names):
        header = ["" if at in (source, target) else name for at, name in enumerate(table.names)]
        found = names.weight_column(header)
        if found is None or "weight" in names.plain(header[found]):
            return found
        return found if words.numeric[table.column(found)].mean() > 0.5 else None
    after = max(source, target) + 1
    if after >= table.width or "unweighted" in "".join(table.preamble[:1]):
        return None
    cells = table.column(after)
    cells = cells[~words.missing[cells]]
    if not len(cells) or words.numeric[cells].mean() <= 0.5:
        return None
    return None if matches(words.text, _TIMESTAMP)[cells].all() else after


def hyperedge_columns(table: Table, wanted: tuple[str, ...] | None) -> list[int]:
    if wanted is None:
        found = list(range(int(has_index_column(table)), table.width))
        measures = {at for at, name in enumerate(table.names) if names.plain(name) in _NOT_NODES}
        nodes = [at for at in found if at not in measures]
        varied = [at for at in nodes[:100] if (table.column(at) != table.column(at)[0]).any()]
        if table.names and 2 < len(varied) < len(nodes) <= 100:
            return varied  # A column with one value throughout is a remark.
        return nodes if len(nodes) > 1 else found
    chosen = [names.find_name(table.columns, name) for name in wanted]
    if len(set(chosen)) < len(chosen):
        raise InputError("A column is chosen twice. Choose each one once.")
    return chosen
