"""Overrides for how a file is read. Whatever is left unset is found from the file's content."""

import codecs
from dataclasses import dataclass
from typing import Any

from sdne_core.settings.base import Settings, setting

TABLE_FORMATS = {
    "edges": "an edge list",
    "adjacency-list": "an adjacency list",
    "edge-index": "a row of sources above a row of targets",
    "matrix": "a matrix",
    "sif": "SIF (source, relation, targets)",
    "hyperedges": "a list of hyperedges",
}
FORMATS = {
    **TABLE_FORMATS,
    "matrix-market": "Matrix Market",
    "mat": "a MATLAB file",
    "npz": "a NumPy file",
    "graphml": "GraphML",
    "gexf": "GEXF",
    "gml": "GML",
    "pajek": "Pajek",
    "json": "JSON",
    "xgmml": "XGMML",
    "dot": "Graphviz DOT",
    "gdf": "GDF",
    "tu": "a TU dataset",
}
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "space": " "}
NOTATIONS = ("plain", "lists", "pairs", "tuples", "arrows", "double-colons", "networkx")
NONE = "none"
# The node table has these settings of its own, with node_ in front.
PER_TABLE = ("sheet", "header", "encoding", "column_names")
NODE_TABLE_SETTINGS = (
    "id_column",
    "node_type",
    "node_id_offset",
    *(f"node_{n}" for n in PER_TABLE),
)
NODE_COLUMN_SETTINGS = ("class_column", "name_column", "feature_columns")


def name_or_number(value: Any) -> str:
    """a name, or a number counted from 1."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise TypeError
    return str(value)


def name_list(value: Any) -> tuple[str, ...]:
    """names separated by commas."""
    parts = value.split(",") if isinstance(value, str) else value
    return tuple(name_or_number(part).strip() for part in parts)


def column_list(value: Any) -> tuple[str, ...]:
    """two or more column names or numbers, separated by commas."""
    columns = name_list(value)
    if len(columns) < 2 or not all(columns):
        raise ValueError
    return columns


def encoding_name(value: Any) -> str:
    """the name of a text encoding, such as utf-8, cp1252, gbk or shift-jis."""
    try:
        "a".encode(value)
    except LookupError as error:
        raise ValueError from error
    if codecs.lookup(value).name.endswith(("escape", "idna", "punycode", "utf-7")):
        raise ValueError
    return value.lower()


def separator_name(value: Any) -> str:
    """tab, semicolon, comma, pipe, space or one punctuation mark."""
    text = str(value).lower().replace("\\t", "tab")
    if text not in SEPARATORS and (len(text) != 1 or text.isalnum() or text in '"\r\n\0'):
        raise ValueError
    return text


def _automatic(label: str, help: str, kind: Any = name_or_number, **limits: Any) -> Any:
    return setting(None, label, help, kind=kind, unset="auto", **limits)


def _count(label: str, help: str, low: int = 0, high: int = 2_000_000) -> Any:
    return _automatic(label, help, int, low=low, high=high)


@dataclass(frozen=True, kw_only=True)
class ReadSettings(Settings):
    """A column is given by its name, or by its number counted from 1."""

    format: str | None = _automatic(
        "Format", "What the file holds, whatever its extension.", str, choices=tuple(FORMATS)
    )
    header: bool | None = _automatic("Header", "Whether the first row names the columns.", bool)
    separator: str | None = _automatic(
        "Separator", "tab, semicolon, comma, pipe, space or one punctuation mark.", separator_name
    )
    encoding: str | None = _automatic(
        "Encoding", "How the text is stored, such as utf-8, cp1252 or gbk.", encoding_name
    )
    notation: str | None = _automatic(
        "Notation",
        "plain, lists (a: b, c), pairs (a, b), tuples as ids, arrows, double colons or networkx.",
        str,
        choices=NOTATIONS,
    )
    skip_rows: int | None = _count("Rows to skip", "Titles or counts above the table.")
    skip_last_rows: int | None = _count("Last rows to skip", "Totals or remarks below the table.")
    damaged_rows: str = setting(
        "refuse",
        "Damaged rows",
        "skip leaves out and counts the rows with too many cells, an open quote or a bad weight.",
        choices=("refuse", "skip"),
    )
    column_names: tuple[str, ...] | None = _automatic(
        "Column names", "Names for the columns, in order. An empty one stays as it is.", name_list
    )
    row_names: bool | None = _automatic(
        "Row names", "Whether each row starts with its name, as in a matrix or R's tables.", bool
    )
    node_count: int | None = _count(
        "Number of nodes", "How many nodes the ids number. Those that no row names are kept."
    )
    link_ends: str | None = _automatic(
        "Link ends",
        "Whether the links of a JSON file give their nodes' ids or positions in the list.",
        str,
        choices=("ids", "positions"),
    )
    source: str | None = _automatic("Source column", "The column with one end of each link.")
    target: str | None = _automatic("Target column", "The column with the other end.")
    weight: str | None = _automatic(
        "Weight column", "The column or attribute with each link's strength, or none."
    )
    split_column: str | None = _automatic(
        "Split by", "The column or attribute that parts the links into several graphs."
    )
    split_value: str | None = _automatic("Part", "Keep the links that have this value there.")
    columns: tuple[str, ...] | None = _automatic(
        "Hyperedge columns", "The columns that make a hyperedge, one per node type.", column_list
    )
    sheet: str | None = _automatic(
        "Sheet", "The sheet of a workbook, file of a zip archive or matrix of a .mat or .npz file."
    )
    comments: bool | None = _automatic(
        "Comments", "Whether rows that start with # or % are comments.", bool
    )
    decimal: str | None = _automatic(
        "Decimal mark", "The mark before a weight's decimals.", str, choices=("point", "comma")
    )
    bipartite: bool | None = _automatic(
        "Two kinds of node",
        "Whether an id is a different node in the source and the target column.",
        bool,
    )
    zero_weights: str | None = _automatic(
        "Zero weights",
        "keep makes a row of weight 0 the weakest link; drop makes it no link.",
        str,
        choices=("keep", "drop"),
    )
    negative_weights: str = setting(
        "drop",
        "Negative weights",
        "drop makes a row of negative weight no link; absolute ignores the sign.",
        choices=("drop", "absolute"),
    )
    link_direction: str = setting(
        "keep",
        "Direction of links",
        "drop is for a plain list of undirected links, whose rows would pass for one-way links.",
        choices=("keep", "drop"),
    )
    largest_component: bool = setting(
        False, "Largest component only", "Leave out the nodes that it does not reach."
    )
    node_header: bool | None = _automatic(
        "Node table header", "Whether the node table's first row names its columns.", bool
    )
    node_sheet: str | None = _automatic(
        "Node table sheet", "The sheet or packed file with the node table, or none."
    )
    node_encoding: str | None = _automatic(
        "Node table encoding", "How the node table's text is stored.", encoding_name
    )
    node_column_names: tuple[str, ...] | None = _automatic(
        "Node table column names", "Names for the node table's columns, in order.", name_list
    )
    node_id_offset: int | None = _count(
        "Node table id offset", "1 where the table counts from 1 and the graph from 0.", -1, 1
    )
    node_type: str | None = _automatic(
        "Node table type", "The node type that a hypergraph's node table describes, or all."
    )
    id_column: str | None = _automatic("Id column", "The node table's column of node ids.")
    class_column: str | None = _automatic("Class column", "The column of classes, or none.")
    name_column: str | None = _automatic("Name column", "The column of display names, or none.")
    feature_columns: tuple[str, ...] | None = _automatic(
        "Feature columns", "The node attributes to learn from, or all, or none.", name_list
    )

    def __post_init__(self) -> None:
        # By name, since a bare tab or space would pass for an empty value.
        for name, mark in SEPARATORS.items():
            if self.separator == mark:
                object.__setattr__(self, "separator", name)
        for name in ("weight", "class_column", "name_column", "node_sheet"):
            if str(getattr(self, name)).lower() == NONE and getattr(self, name) is not None:
                object.__setattr__(self, name, NONE)
        super().__post_init__()
