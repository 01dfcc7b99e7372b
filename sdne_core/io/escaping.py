"""How exports keep users' text from breaking a file or becoming a formula, and the way back."""

import re
from typing import Any
from urllib.parse import quote, unquote

from sdne_core.graph import cell_text

# An apostrophe that was there already gets another, so dropping one gives the text back.
_FORMULA = re.compile(r"'*[\s]*[=+\-@＝＋－＠]|'*[\t\r\n]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
# In formats without quoting, what would break a line is percent-encoded, as in a URL.
BREAKS_WORD = re.compile(r"\s|%(?=[0-9A-Fa-f]{2})")
BREAKS_CELL = re.compile(r"[^\S ]|%(?=[0-9A-Fa-f]{2})")


def as_text(cell: Any) -> str:
    """The cell, behind an apostrophe if a spreadsheet would otherwise calculate it."""
    text = cell_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def percent_encoded(text: str, breaking: re.Pattern[str]) -> str:
    return breaking.sub(lambda match: quote(match[0]), text)


def restored(node: str, escaped: str | None) -> str:
    """An id without the "apostrophe" or the "percent" encoding that an export gave it."""
    if escaped == "apostrophe" and node[:1] == "'" and as_text(node[1:]) == node:
        return node[1:]
    plain = unquote(node) if escaped == "percent" else node
    encodings = (percent_encoded(plain, breaking) for breaking in (BREAKS_WORD, BREAKS_CELL))
    return plain if plain != node and node in encodings else node
