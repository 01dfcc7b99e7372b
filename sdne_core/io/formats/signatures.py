"""Which format a file is in, judged by its content, since extensions mislead."""

import re

from sdne_core.errors import InputError
from sdne_core.io.readers.source import Content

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
    r"dl[\s,]+\w+\s*=|dl\s*\n|\*node data|leda\.graph": f"UCINET DL, VNA or LEDA. {_AS_CSV}",
    r"\(tlp |@prefix |---\n\w+:|%yaml|!!python/": f"Tulip, Turtle or YAML. {_AS_CSV}",
    r"(graph|flowchart) (td|tb|lr|rl|bt);?\n|(create|insert into) \S* ?\(": f"code. {_AS_CSV}",
    r"\{\s*'|\[\s*\{\s*'": "a printed Python object, not JSON. Write it with json.dump.",
    r"(var|let|const|export)\b[\w ]+=\s*[\[{]": "JavaScript. Keep only the JSON after the =.",
    r"(c\b[^\n]*+\s*+)*+p \w+ \d+ \d+\s": f"DIMACS. {_AS_CSV}",
    r"(\d+ [^\d\s][^\n]*+\n)++#\s*\n\d+ \d+\s": f"Trivial Graph Format. {_AS_CSV}",
    r"\{\\rtf": f"rich text. {_AS_CSV}",
}
_PROSE = r"([^\n]*+\n){0,40}?[ \t]*"
_SIGNATURES = {
    "matrix-market": r"%{1,2}\s?MatrixMarket\b",
    "gexf": rf"((?=<).*?|{_PROSE})<(\w+:)?gexf[\s>]",
    "graphml": rf"((?=<).*?|{_PROSE})<(\w+:)?graphml[\s>]",
    "xgmml": r"<[?!]|<[\w:.-]+(\s+[\w:]+=[^<>]*)?>\s*<[\w:.-]+[\s/>].*?(</|/>)|<graph\s+\w+=",
    "json": r"""(//[^\n]*+\s*+)*+(\{\s*(["}]|\w+\s*:)|\[\s*([\[{\]]|["\d][^\]]*\]\s*($|\n\[)))|"""
    rf'{_PROSE}\{{\s*"(nodes|links|edges|elements|directed)"',
    "pajek": rf"(%[^\n]*+\s*+)*+{_PROSE}\*(network\s|vertices\s+\d)|\*vertices\s",
    "gml": rf"{_PROSE}graph\s*\[",
    "dot": rf"(/\*.*?\*/\s*|{_PROSE})(strict\s+)?(di)?graph\b[^\n{{,;\t]{{0,200}}\s*\{{(?!['}}])",
    "gdf": rf"{_PROSE}(node|edge)def>",
}


def signature(content: Content) -> str | None:
    """The file starts as this format does."""
    data = content.data
    _refuse(next((what for magic, what in _REFUSED.items() if re.match(magic, data)), None))
    if data.startswith(b"\x93NUMPY") or any(name.endswith(".npy") for name in content.members):
        return "npz"
    if data.startswith(b"MATLAB 5.0"):
        return "mat"
    if content.members or content.is_parquet:
        return None
    if f"{content.name.removesuffix('A.txt')}graph_indicator.txt" in content.others:
        return "tu"
    _refuse(f"LGL. {_AS_CSV}" if content.suffix == ".lgl" else None)
    start, flags = content.text[:20_000].lstrip(), re.IGNORECASE | re.DOTALL
    _refuse(next((what for p, what in _REFUSED_TEXT.items() if re.match(p, start, flags)), None))
    return next((name for name, p in _SIGNATURES.items() if re.match(p, start, flags)), None)


def _refuse(what: str | None) -> None:
    if what:
        raise InputError(f"This file is {what}")
