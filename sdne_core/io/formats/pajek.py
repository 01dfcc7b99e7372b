"""Pajek .net files: *Vertices, then *Edges, *Arcs, their list forms or *Matrix."""

import re
from collections.abc import Iterator
from io import StringIO

from sdne_core.errors import InputError
from sdne_core.io.formats.records import Attributes, Records
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.source import Content

_TOKEN = re.compile(r'"(.*?)"(?!\S)|(\S+)')
_NUMBER = re.compile(r"[-+.]?\d[-+.,\deE]*")
_LINK_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
_LONGEST_LABEL_LINE = 20_000


def read_pajek(content: Content) -> Links:
    records = Records()
    section, first_mode, matrix_row = "", 0, 0
    for number, cells in _lines(content.text):
        if cells[0].startswith("*"):
            section, matrix_row = cells[0].lower(), 0
            records.directed = "edges" not in section
            if records.nodes and section not in _LINK_SECTIONS:
                records.notes.append(f"Read the first network only, up to line {number}.")
                break
            if section == "*vertices":
                first_mode = _declare_vertices(records, cells, number)
        elif section == "*vertices":
            records.nodes[_vertex(records, cells[0], number)].update(_vertex_values(cells))
        elif section == "*matrix":
            matrix_row += 1
            for column, value in enumerate(cells, first_mode + 1):
                if value.strip("0."):
                    ends = (_vertex(records, str(end), number) for end in (matrix_row, column))
                    records.add_edge(next(ends), next(ends), {"weight": value})
        elif section in _LINK_SECTIONS:
            _add_links(records, cells, section.endswith("list"), number)
        elif not records.notes:
            records.notes.append(f"Skipped the text above the network, from line {number}.")
    if not records.nodes:
        raise InputError("A Pajek file needs a line such as *Vertices 10. Add it.")
    if any("label" in values for values in records.nodes.values()):
        for node, values in records.nodes.items():
            values.setdefault("label", node)
    return records.links(content.reading, label_as_id="label")


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(StringIO(text, newline=None), 1):
        quoted = '"' in line and len(line) < _LONGEST_LABEL_LINE
        cells = [a or b for a, b in _TOKEN.findall(line)] if quoted else line.split()
        if cells and not cells[0].startswith("%"):
            yield number, cells


def _declare_vertices(records: Records, cells: list[str], line: int) -> int:
    """Gives the size of a two-mode network's first mode, or 0."""
    sizes = [int(cell) for cell in cells[1:3] if re.fullmatch("[0-9]{1,18}", cell)]
    if not sizes:
        raise InputError(f"Line {line}: *Vertices needs the number of nodes after it. Add it.")
    limits.check_nodes(sizes[0])
    first_mode = sum(sizes[1:])
    for node in range(1, sizes[0] + 1):
        records.nodes[str(node)] = {"mode": "12"[node > first_mode]} if first_mode else {}
    return first_mode


def _vertex(records: Records, cell: str, line: int) -> str:
    if (node := cell.lstrip("0")) not in records.nodes:
        raise InputError(
            f"Line {line}: {cell!r:.40} is not a vertex number from 1 to {len(records.nodes):,}. "
            "Correct it, or the count after *Vertices."
        )
    return node


def _vertex_values(cells: list[str]) -> Attributes:
    """The label, and the name-value pairs that follow the position and the shape."""
    rest = cells[2:]
    rest = rest[next((at for at, c in enumerate(rest) if not _NUMBER.fullmatch(c)), len(rest)) :]
    rest = rest[len(rest) % 2 :]
    values = dict(zip(rest[::2], rest[1::2], strict=True))
    return {**values, "label": cells[1]} if len(cells) > 1 else values


def _add_links(records: Records, cells: list[str], is_list: bool, line: int) -> None:
    cells = cells[cells[0].endswith(":") :]  # "2:" names a relation.
    if len(cells) < 2 - is_list:
        raise InputError(f"Line {line}: a link needs two vertex numbers. Is the file cut short?")
    source = _vertex(records, cells[0], line)
    weighted = not is_list and len(cells) > 2 and _NUMBER.fullmatch(cells[2])
    for cell in cells[1:] if is_list else cells[1:2]:
        target = _vertex(records, cell, line)
        records.add_edge(source, target, {"weight": cells[2]} if weighted else {})
