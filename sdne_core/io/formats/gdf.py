"""GDF, from GUESS and Gephi: a table of nodes after nodedef>, and one of edges after edgedef>."""

import re

from sdne_core.errors import InputError
from sdne_core.io.formats.records import Records
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.source import Content

_CELL = re.compile(r"""(?:^|,) *+(?:'(.{0,999}?)' *+(?=,|$)|"(.{0,999}?)" *+(?=,|$)|([^,]*))""")


def read_gdf(content: Content) -> Links:
    records, kind, names = Records(), "", [""]
    for number, line in enumerate(content.text.split("\n"), 1):
        if header := re.match(r"(?i)\s*(node|edge)def>(.*)", line):
            kind = header[1].lower()
            names = [
                re.sub(r" +[A-Za-z]+(\(\d+\))?( +(?i:default).*)?$", "", name.strip())
                for name in header[2].split(",")
            ]
        elif kind and line.strip():
            limits.check(line.count(","), limits.MAX_ATTRIBUTES, "cells in one row")
            cells = ["".join(cell).strip() for cell in _CELL.findall(line)]
            if any(cells[len(names) :]):
                raise InputError(
                    f"Line {number} has more cells than its {kind}def> line. Quote them."
                )
            first = 1 if kind == "node" else 2
            values = dict(zip(names[first:], cells[first:], strict=False))
            if kind == "node":
                records.add_node(cells[0], values)
            else:
                directed = values.pop("directed", "").lower() == "true"
                records.add_edge(cells[0], "".join(cells[1:2]), values, directed)
    return records.links(content.reading)
