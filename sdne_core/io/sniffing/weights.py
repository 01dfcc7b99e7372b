"""Which column holds weights, and whether the two ends are different kinds of node."""

import re

import numpy as np
import pandas as pd

from sdne_core.io.readers import names
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.reading import FOUND, Rules, otherwise
from sdne_core.io.tables.table import Table, all_distinct
from sdne_core.settings.reading import NONE, ReadSettings

_TIME = r"([0-9]{9,10}|1[0-9]{12})(\.[0-9]+)?|(1[89]|20)[0-9]{2}([01][0-9][0-3][0-9])?"
Ends = tuple[int, int]


def _after(table: Table, ends: Ends) -> np.ndarray:
    """The filled cells of the column after the ends."""
    cells = table.column(max(ends) + 1)
    return cells[~table.words.missing[cells]]


def weight_name(table: Table, ends: Ends) -> str | None:
    """Its name is a usual one for weights."""
    found = names.weight_column(["" if at in ends else n for at, n in enumerate(table.names)])
    if found is None:
        return None
    numeric = table.words.numeric[table.column(found)].mean() > 0.5
    return table.columns[found] if numeric or "weight" in names.plain(table.names[found]) else None


def no_weights(table: Table, ends: Ends) -> bool:
    """No column is named like a weight, or follows the ends with numbers and no name."""
    after, cells = table.names[max(ends) + 1 :][:1], _after(table, ends)
    named = bool(table.names) and not all(map(names.is_placeholder, after or table.names))
    denied = "unweighted" in "".join(table.preamble[:1])
    return named or denied or 2 * table.words.numeric[cells].sum() <= len(cells)


def times(table: Table, ends: Ends) -> bool:
    """The numbers after the ends are years, dates or Unix times, or rise from row to row."""
    cells = _after(table, ends)
    steps = np.diff(table.numbers(cells[:: len(cells) // 2_000 + 1], "point")[0])
    rising = len(cells) > 7 and steps.min() >= 0 < steps.max()
    return bool(rising or matches(table.words.text.take(cells), _TIME).all())


def other_ids(table: Table, ends: Ends) -> bool:
    """The numbers after the ends are ids: of relations, of the links, or of one of their ends."""
    values = table.words.integer[column := table.column(max(ends) + 1)]
    if values.min() == 0 and "".join(table.preamble[-1:]).isdigit():
        return True  # OpenKE's triples, below their count.
    if len(table) > 20 and all_distinct(values) and 0 < values.max() <= table.n_rows:
        return True
    for nodes in map(table.column, ends):
        count, pairs = len(pd.unique(nodes)), len(pd.unique(nodes.astype(int) << 32 | column))
        if 7 < count < len(table) * 0.8 and pairs < 1.02 * count < 1.3 * len(pd.unique(column)):
            return bool(values.max() > 0)
    return False


def may_be_codes(table: Table, ends: Ends) -> bool:
    """The numbers after the ends run from 0, so they may be weights or may number relations."""
    values = table.words.integer[_after(table, ends)]
    count = len(pd.unique(values))
    return bool(len(values) > 20 and count > 2 and values.min() == 0 and values.max() < 1.2 * count)


def numbers_after_ends(table: Table, ends: Ends) -> str:
    """The column after the two ends holds numbers."""
    return table.columns[max(ends) + 1]


def weight_rules(ends: Ends) -> Rules:
    return {
        weight_name: FOUND,
        no_weights: NONE,
        times: NONE,
        other_ids: NONE,
        may_be_codes: {"they are weights": str(max(ends) + 2), "they are not weights": NONE},
        numbers_after_ends: FOUND,
    }


def konect_bipartite(table: Table, pairs: np.ndarray, settings: ReadSettings) -> bool:
    """KONECT's first line says bip."""
    return re.match(r"%\s*bip\b", "".join(table.preamble[:1])) is not None


def users_and_items(table: Table, pairs: np.ndarray, settings: ReadSettings) -> bool:
    """The same numbers stand at both ends, which seem to be numbered apart, as users and items."""
    numbers = table.words.integer[pairs]
    if not len(pairs) or numbers.min() < 0 or not np.isin(*pairs.T).any():
        return False
    if any(table.names) and settings.source and settings.target:
        a, b = names.stem(settings.source), names.stem(settings.target)
        if names.named_ends([a, b]) or a in b or b in a:
            return False
        if (a in names.ITEM_NAMES) != (b in names.ITEM_NAMES):
            return True
    tops, gaps = numbers.max(axis=0), np.diff(numbers)
    full = all(len(pd.unique(side)) > 0.6 * side.max() > 2 for side in numbers.T)
    rated = matches(table.words.text.take(table.column(3)[:99]), _TIME).all()
    mixed = gaps.min() < 0 < gaps.max() and (rated or (gaps == 0).any())
    return bool(full and mixed and tops.max() > 1.15 * tops.min())


def typed_columns(table: Table) -> bool:
    """Differently named columns hold the same numbers: user 1 is not movie 1."""
    if len({names.stem(name).rstrip("0123456789") for name in table.names}) != table.width:
        return False
    ids = np.concatenate([pd.unique(table.column(at)) for at in range(min(table.width, 20))])
    return not all_distinct(ids[table.words.numeric[ids]])


BIPARTITE: Rules = {
    konect_bipartite: True,
    users_and_items: {"they are two kinds of node": "true", "a number is one node": "false"},
    otherwise: False,
}
