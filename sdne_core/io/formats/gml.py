"""GML. networkx's parser refuses repeated edges and names outside ASCII, which real files have."""

import html
import re
from collections.abc import Iterator

from sdne_core.errors import InputError
from sdne_core.io.formats.records import Attributes, Records
from sdne_core.io.readers.links import Links, are_positions
from sdne_core.io.readers.problems import listed
from sdne_core.io.readers.source import Content

_ITEM = re.compile(
    r"""(?:\s++|\#[^\r\n]*+)*+
    (?: (?P<close>\])
      | (?P<key>[^\s\[\]"]++) \s*+ (?: (?P<open>\[) | "(?P<text>[^"]*+)" | (?P<bare>[^\s\[\]"]++) )
      | (?P<stray>\S)
      | \Z )""",
    re.VERBOSE,
)
_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#[xX][0-9a-fA-F]{1,6}|\w{2,8});")
_LIST_START = "_networkx_list_start"


def read_gml(content: Content) -> Links:
    records = Records(directed=bool(re.search(r"\bdirected\s+1\b", content.text[:20_000])))
    graph = re.search(r"(?im)^[ \t]*graph\s*\[", content.text)
    if above := content.text[: graph.start() if graph else 0].strip():
        records.notes.append(f"Skipped the text above the graph: {listed([above])}.")
    for kind, values in _blocks(content.text, graph.start() if graph else 0):
        if kind == "node":
            records.add_node(values.pop("id", values.get("label")), values)
        else:
            values.pop("id", None)
            records.add_edge(values.pop("source", None), values.pop("target", None), values)
    numbered = are_positions(list(records.nodes))
    return records.links(content.reading, label_as_id="label" if numbered else None)


def _blocks(text: str, start: int) -> Iterator[tuple[str, Attributes]]:
    """Each node and edge of the graph, with its own values. A repeated key gives a list."""
    path: list[str] = []
    values: Attributes = {}
    graphs = 0
    for item in _ITEM.finditer(text, start):
        kind = item.lastgroup
        if kind == "open":
            path.append(item["key"].lower())
            graphs += path == ["graph"]
            values = {} if len(path) == 2 else values
        elif kind == "close" and path:
            if path in (["graph", "node"], ["graph", "edge"]):
                yield path[1], values
            path.pop()
        elif kind in ("close", "stray"):
            line = text.count("\n", 0, item.end()) + 1
            raise InputError(
                f"Line {line}: this is not valid GML, where each key has one value and quotes and "
                "brackets come in pairs. Correct it, or export the graph again."
            )
        elif kind and len(path) == 2:
            key, value = item["key"], _ENTITY.sub(_character, item[kind])
            if key in values and not isinstance(values[key], list):
                values[key] = [values[key]]
            if key in values:
                values[key].append(value)
            else:
                values[key] = [] if value == _LIST_START else value
    if path:
        raise InputError("The GML file is cut short: a [ is never closed. Export it again.")
    if graphs != 1:
        raise InputError(f"The file holds {graphs} GML graphs. Save one graph per file.")


def _character(entity: re.Match[str]) -> str:
    # HTML drops or remaps control characters, which an id must keep.
    return chr(int(entity[1])) if entity[1] and int(entity[1]) < 256 else html.unescape(entity[0])
