"""Which columns are the ends of a link, or the nodes of a hyperedge."""

import re
from itertools import combinations

import pandas as pd

from sdne_core.errors import InputError
from sdne_core.io.readers import names
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.problems import AmbiguousInput, FixableInput, listed
from sdne_core.io.tables.table import Table, all_distinct, counts_rows

Pairs = list[tuple[int, int]]
_NO_NODES = re.compile("|".join([*names.TIME_NAMES, ".*relation", "predicate"]))
_FRACTION = r"[-+]?[0-9]*[.,][0-9]*[1-9][0-9]*([eE][-+]?[0-9]+)?"


def has_index_column(table: Table) -> bool:
    """Whether the first column only numbers the rows, as pandas and R write it."""
    if table.width < 3 or not all_distinct(table.column(0)):
        return False
    counts = counts_rows(table.take(slice(1_000)), 0)
    if not table.names:
        return counts and not table.words.numeric[table.column(1)].any()
    name = names.plain(table.names[0])
    return name in names.INDEX_NAMES[:2] or (name in names.INDEX_NAMES and counts)


def relation_in_middle(table: Table) -> bool:
    table, are_numbers = table.spread, table.words.are_numbers
    if are_numbers(table.column(1)) or table.shared(0, 1) or table.shared(1, 2):
        return False
    if are_numbers(table.column(2)) and not are_numbers(table.column(0)):
        return False
    relations, targets = (len(pd.unique(table.column(at))) for at in (1, 2))
    return table.shared(0, 2) > 0 or relations == 1 < targets


def paired_names(table: Table, usable: list[int]) -> Pairs:
    """Their names are a pair, such as source and target, or node1 and node2."""
    header = table.names[:200]
    if ends := names.named_ends(header):
        times = names.stem(header[ends[0]]) in ("start", "from") and ends[0] > 1
        if not times or table.shared(*ends) or not table.shared(0, 1):
            return [ends]
    ends = names.numbered_ends(header)
    return [ends] if ends and (ends[0] <= usable[0] or table.shared(*ends)) else []


def only_two(table: Table, usable: list[int]) -> Pairs:
    """No other column could hold nodes."""
    return [(usable[0], usable[1])] * (len(usable) == 2)


def around_a_relation(table: Table, usable: list[int]) -> Pairs:
    """The second column shares no id with the others, as a relation's name does."""
    return [(0, 2)] * (usable[:3] == [0, 1, 2] and not table.names and relation_in_middle(table))


def numbers_alike_elsewhere(table: Table, usable: list[int]) -> Pairs:
    """One of the first columns may be a time, a relation's number or a row number."""
    if table.names or len(table) < 3 or table.words.integer[table.column(2)].min() < 0:
        return []
    keys, first = table.column(0), table.shared(0, 1)
    if table.words.numeric[keys[0]] and (keys == keys[0]).all():
        return []  # A star's centre is like no other column.
    numbered = len(table) > 7 and counts_rows(table, 0) and not all_distinct(table.column(1))
    bar = {(1, 2): 0 if numbered else 3 * first, (0, 2): 2 * first if len(table) > 7 else 1}
    rivals = [pair for pair in bar if table.shared(*pair) > max(bar[pair], 0.3)]
    return list(dict.fromkeys([(1, 2)] * numbered + rivals + [(0, 1)])) if rivals else []


def columns_share_ids(table: Table, usable: list[int]) -> Pairs:
    """These columns draw on the same ids."""
    if table.shared(usable[0], usable[1]) > 0.002:
        return [(usable[0], usable[1])]
    text = [at for at in usable if not table.words.are_numbers(table.column(at))]
    shares = {pair: table.shared(*pair) for pair in combinations(text, 2)}
    alike = [pair for pair, share in shares.items() if share > max(shares.values()) / 5]
    return alike if len(alike) < 2 else [*alike, (usable[0], usable[1])]


def numbers_share_ids(table: Table, usable: list[int]) -> Pairs:
    """The first two columns share no id, but two later ones share many."""
    many = [at for at in usable if len(pd.unique(table.column(at))) > 10]
    whole = [at for at in many if table.words.integer[table.column(at)].min() >= 0]
    alike = [pair for pair in combinations(whole, 2) if table.shared(*pair) > 0.5]
    return [*alike, (usable[0], usable[1])] if alike else []


def first_two(table: Table, usable: list[int]) -> Pairs:
    """They are the first columns that could hold nodes."""
    numbers = any(table.words.are_numbers(table.column(at)) for at in usable[1:3])
    return list(combinations(usable[: 2 if table.names or numbers else 3], 2))


# Each gives the pairs that it finds plausible. Several pairs make a question.
ENDS = (
    paired_names,
    only_two,
    around_a_relation,
    numbers_alike_elsewhere,
    columns_share_ids,
    numbers_share_ids,
    first_two,
)


def find_ends(table: Table, row_names: bool | None) -> tuple[tuple[int, int], str]:
    """The two columns, and the evidence."""
    header, columns = table.names[:200], table.columns
    first, weight = int(row_names or has_index_column(table)), names.weight_column(header)
    others = [at for at, name in enumerate(header) if _NO_NODES.fullmatch(names.plain(name))]
    if weight is not None and table.words.numeric[table.column(weight)].any():
        others.append(weight)
    usable = [at for at in range(first, min(table.width, 10)) if at not in others]
    if len(usable) < 2 - first and "weight" in names.plain("".join(header)):
        raise InputError(f"The table has only {listed(header)}. Add the links' other end.")
    usable = usable if len(usable) > 1 else [0, 1]
    rule, pairs = next((rule, p) for rule in ENDS if (p := rule(table.spread, usable)))
    readings = {
        f"{columns[a]} links to {columns[b]}": {"source": columns[a], "target": columns[b]}
        for a, b in pairs[:6]
    }
    if len(pairs) > 1:
        raise AmbiguousInput("Several columns could be the ends of the links.", readings)
    if not names.named_ends(header) and (kind := other_kind(table, pairs[0])):
        raise FixableInput(f"This looks like {kind}.", readings)
    return pairs[0], rule.__doc__ or ""


def other_kind(table: Table, ends: tuple[int, int]) -> str | None:
    """What a table is instead, if it holds no links."""
    cells = [table.words.text.take(table.column(at)[:1_000]) for at in ends]
    fractions = sum(matches(column, _FRACTION).mean() > 0.7 for column in cells)
    apart = len(table) > 3 and not table.shared(*ends)
    key, second = map(names.plain, (*table.names, "", "")[:2])
    items = any(names.stem(name) in names.ITEM_NAMES for name in table.names[:3])
    describes = second in (*names.DISPLAY_NAMES, *names.CLASS_NAMES) or (apart and not items)
    keyed = key in names.ID_NAMES and all_distinct(table.column(0))
    if keyed and describes and not names.numbered_ends(table.names[:9]):
        return f"a node table (columns {listed(table.names)}). Give it as the node table"
    if (fractions == 1 and apart) or (fractions and table.width > 3):
        return "a table of measurements. Choose a file of links"
    prose = apart and not table.names and matches(cells[0], r"(?s)(\S+ +){4}.*").mean() > 0.5
    return "running text. Choose a file of links" if prose else None


def node_columns(table: Table) -> tuple[str, ...]:
    """The other columns number the rows, hold weights or times, or have one value throughout."""
    header = [names.plain(name) for name in table.names[:100]]
    others = [at for at, name in enumerate(header) if name in ("weight", "count", "timestamp")]
    nodes = [at for at in range(int(has_index_column(table)), table.width) if at not in others]
    varied = [at for at in nodes[:100] if (table.column(at) != table.column(at)[0]).any()]
    nodes = varied if header and 2 < len(varied) < len(nodes) <= 100 else nodes
    return tuple(str(at + 1) for at in nodes) if 1 < len(nodes) < table.width else ()
