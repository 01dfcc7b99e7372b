"""How a text is cut into cells: its notation, its separator and its comments."""

import re
from collections import Counter

import numpy as np

from sdne_core.io.readers.names import is_column_name
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.reading import FOUND, Rules, otherwise
from sdne_core.io.tables.table import Table
from sdne_core.io.tables.text import ARROW, COMMENT, DECLARED_SEPARATOR, KEY
from sdne_core.settings.reading import SEPARATORS

_NOTATIONS = {
    "tuples": r"\([^()]*\)([ \t,;|]+\([^()]*\)([ \t,;|]+(\([^()]*\)|[-+.\w]+))*)?",
    "double-colons": r"\w+(::[\w.]+)+|\d+::.*",
    "arrows": rf'[^",;\t]+{ARROW}[^",;\t\d]+|\w+{ARROW}\w+',
}
_PAIRS = r"\s*+\[?(\s*+\([^(),]++,[^()]++\)(,|(?=[\n\]])|$))++\s*+\]?\s*"


def first_lines(text: str) -> list[str]:
    """Enough lines to judge by, without comments, and with each quoted cell as one letter."""
    lines = [line[:20_000] for line in text[:1_000_000].split("\n", 1_000)[:1_000]]
    lines = [line for line in lines if line.strip() and not re.match(COMMENT, line)][:200]
    unmarked = [line for line in lines if not line.startswith(("#", "%"))]
    lines = unmarked if len(unmarked) > 1 else lines or [""]
    return [re.sub(r'"[^"]*"', "q", line).strip(" ") for line in lines]


def one_notation(lines: list[str], text: str) -> str | None:
    """Every line is written this way."""
    if re.fullmatch(_PAIRS, text) and not re.match(r"\([^()]*\), ?\([^()]*\)\n\(", text):
        return "pairs"
    if len(lines) > 1 and np.mean([bool(re.match(KEY, line)) for line in lines[1:]]) > 0.9:
        return "lists"
    fits = (n for n, form in _NOTATIONS.items() if all(re.fullmatch(form, x[:999]) for x in lines))
    return next(fits, None)


def declared_separator(lines: list[str], text: str, notation: str) -> str | None:
    """The first line declares it."""
    declared = re.match(DECLARED_SEPARATOR, text)
    return declared[1] if declared else None


def notation_separator(lines: list[str], text: str, notation: str) -> str | None:
    """It goes with the notation."""
    if notation in ("lists", "pairs"):
        return "comma" if "," in "".join(lines) else "space"
    if notation == "tuples":
        return lines[0].partition(")")[2][:1].strip("\t") or "tab"
    return None if notation == "plain" else "tab"


def spaced_decimal_commas(lines: list[str], *_: str) -> bool:
    """Spaces part every line, and commas stand only inside the numbers at their ends."""
    rows = [re.fullmatch(r"[^,;\s]+ +[^,\s]+ +-?\d+(,\d+)?", line) for line in lines[1:]]
    first = re.fullmatch(r"[^,;\s]+ +[^,\s]+ +\S+", lines[0])
    return bool(first and all(rows) and "," in "".join(lines[1:]))


def tabs_mixed_with_spaces(lines: list[str], *_: str) -> bool:
    """The lines have equally many cells only if spaces part them as well as tabs."""
    uneven = _fit([line.count("\t") for line in lines])[1] < 1
    if all(re.fullmatch(r"[-+.\d\s]*", line) for line in lines):
        return uneven or all(" " in line.partition("\t")[0] for line in lines)
    others = any(mark in line for line in lines for mark in ",;|")
    return uneven and not others and _fit([len(line.split()) - 1 for line in lines])[1] == 1


def evenest_mark(lines: list[str], *_: str) -> str | None:
    """This mark parts the most lines, and the most evenly."""
    counts = {n: [line.count(m) for line in lines] for n, m in SEPARATORS.items() if m != " "}
    best = max(counts, key=lambda name: sum(_fit(counts[name])))
    parted, spaced = _fit(counts[best])[0], _fit([len(line.split()) - 1 for line in lines])[0]
    last = counts[best][-round(parted * len(lines)) :]
    below_titles = len(last) > 1 and all(last)
    return best if parted and (parted >= min(0.5, spaced) or below_titles) else None


def _fit(counts: list[int]) -> tuple[float, float]:
    """The share of lines that are parted, and the share parted into the commonest number."""
    parted = Counter(filter(None, counts))
    return parted.total() / len(counts), max(parted.values(), default=0) / len(counts)


def marked_rows(table: Table) -> tuple[Table, Table]:
    """The rows that start with # or %, without a header such as "#node1 node2", and the others."""
    marked = table.words.text.str.startswith(("#", "%")).to_numpy(bool)[table.column(0)]
    top = int(marked.argmin()) - 1
    rest = table.take(~marked)
    if top == 0 and table.widths[0] >= max(2, table.written - 1):
        marked[0] = not any(map(is_column_name, table.row_text(0)))
    return table.take(marked), rest


def unlike_rows(marked: Table, rest: Table) -> bool:
    """The lines that start with # or % do not look like the other rows."""
    if len(rest) <= 1:
        return len(marked) == 1
    spaced, widths = rest.separator == "space", marked.widths
    fit = (widths >= min(2, rest.widths.min())) & (~np.bool_(spaced) | np.isin(widths, rest.widths))
    if fit.mean() <= 0.5:
        return True
    numbered = rest.words.numeric[rest.column(0)[1:]].all()
    if numbered and matches(rest.words.text, "[#%][0-9]+")[marked.column(0)].all():
        return True
    return bool(numbered or (spaced and not _tags(marked, rest))) and not _links(marked, rest)


def may_be_links(marked: Table, rest: Table) -> str:
    """A line starts with # or % but otherwise looks like a link."""
    doubtful = rest.separator == "space" and len(rest) > 1 and not _tags(marked, rest)
    return doubtful * f"Line {marked.lines[0]} starts with # or % but otherwise looks like a link."


def _tags(*tables: Table) -> bool:
    return any(matches(t.words.text, r"(?s)[#%].*")[t.cells(1)[2]].any() for t in tables)


def _links(marked: Table, rest: Table) -> bool:
    return bool(rest.counts[marked.column(1)].any())


NOTATION: Rules = {one_notation: FOUND, otherwise: "plain"}
SEPARATOR: Rules = {
    declared_separator: FOUND,
    notation_separator: FOUND,
    spaced_decimal_commas: "space",
    tabs_mixed_with_spaces: "space",
    evenest_mark: FOUND,
    otherwise: "space",
}
COMMENTS: Rules = {
    unlike_rows: True,
    may_be_links: {"it is a link": "false", "it is a comment": "true"},
}
