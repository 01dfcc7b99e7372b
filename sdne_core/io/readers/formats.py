"""Which format a file is in, judged by its content, since extensions mislead."""

import re

from sdne_core.errors import InputError
from sdne_core.io.readers.delimited import split_text
from sdne_core.io.readers.sheets import read_parquet, read_workbook
from sdne_core.io.readers.source import Content
from sdne_core.io.readers.table import Table
from sdne_core.settings.reading import FORMATS, ReadSettings

_PARQUET = b"PAR1\x15"
_AS_CSV = "Save the links as CSV or .xlsx."
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": f"an old (.xls) or encrypted Office file. {_AS_CSV}",
    rb"%PDF-": f"a PDF document. {_AS_CSV}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": f"a picture. {_AS_CSV}",
    rb"\x80[\x02-\x05]": f"a Python pickle, which could run code and is never opened. {_AS_CSV}",
    rb"RD[XA][23]\n|X\n\0\0\0": "an R data file. Save the links with write.csv.",
    rb"\x89HDF|MATLAB 7\.3": "an HDF5 or MATLAB 7.3 file. Save it with save(..., '-v7').",
    rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd": "a rar, 7z or zstd archive. Unpack it first.",
}
_REFUSED_TEXT = {
    r"<(!doctype html|html)\b": "a web page. Download the raw file instead.",
    r"version https://git-lfs": "a Git LFS pointer. Download the file that it points to.",
    r"(strict\s+)?(di)?graph\b[^\n{]{0,200}\s{0,9}\{(?!['}])": f"Graphviz DOT. {_AS_CSV}",
    r"dl[\s,]+n\w?\s*=|nodedef>|\*node data": f"UCINET DL, GDF or VNA. {_AS_CSV}",
    r"(c\b[^\n]*+\s*+)*+p \w+ \d+ \d+\s": f"DIMACS. {_AS_CSV}",
    r"(\d+ [^\d\s][^\n]*+\n)++#\s*\n\d+ \d+\s": f"Trivial Graph Format. {_AS_CSV}",
    r"\{\\rtf": f"rich text. {_AS_CSV}",
}
_SIGNATURES = {
    "matrix-market": r"%{1,2}\s?MatrixMarket\b",
    "gexf": r"(?=<).*?<(\w+:)?gexf[\s>]",
    "graphml": r"<\?xml|(?=<).*?<(\w+:)?graphml[\s>]",
    "json": r"""(//[^\n]*+\s*+)*+\{\s*("[^"\n]*"\s*:|\}\s*$)|\[\s*([\[{]|\]\s*$)""",
    "pajek": r"(%[^\r\n]*+\s*+)*+\*(network|vertices)\s",
    "gml": r"""((\#[^\r\n]*+|(?!graph\b)\w++[ \t]++("[^"]*+"|[\d.]++))\s*+)*+graph\s*\[""",
}


def find_format(content: Content) -> str | None:
    """The format, or None for a table, whose layout is found from its rows."""
    data = content.data
    _refuse(next((what for magic, what in _REFUSED.items() if re.match(magic, data)), None))
    if data.startswith(b"\x93NUMPY") or any(name.endswith(".npy") for name in content.members):
        return "npz"
    if data.startswith(b"MATLAB 5.0"):
        return "mat"
    if content.members or data.startswith(_PARQUET):
        return None
    _refuse(f"LGL. {_AS_CSV}" if content.suffix == ".lgl" else None)
    start = content.text[:20_000].lstrip()
    flags = re.IGNORECASE | re.DOTALL
    _refuse(next((what for p, what in _REFUSED_TEXT.items() if re.match(p, start, flags)), None))
    return next((name for name, p in _SIGNATURES.items() if re.match(p, start, flags)), None)


def _refuse(what: str | None) -> None:
    if what:
        raise InputError(f"This file is {what}")


def open_table(content: Content, settings: ReadSettings, role: str = "edge") -> Table:
    """The rows of a text file, a workbook or a Parquet file."""
    if format := None if settings.format else find_format(content):
        raise InputError(f"This file is {FORMATS[format]}, not a table. Save the table as CSV.")
    if content.members:
        return read_workbook(content, role)
    if content.data.startswith(_PARQUET):
        return read_parquet(content)
    return split_text(content.text, settings)
