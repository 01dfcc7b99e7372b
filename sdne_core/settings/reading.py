"""Overrides for how a file is read. Whatever is left unset is found from the file's content."""

from dataclasses import dataclass
from typing import Any

from sdne_core.settings.base import Settings, setting

TABLE_FORMATS = {
    "edges": "an edge list",
    "adjacency-list": "an adjacency list",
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
}
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "space": " "}
NONE = "none"


def name_or_number(value: Any) -> str:
    """a name, or a number counted from 1."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise TypeError
    return str(value)


def column_list(value: Any) -> tuple[str, ...]:
    """two or more column names or numbers, separated by commas."""
    parts = value.split(",") if isinstance(value, str) else value
    columns = tuple(name_or_number(part).strip() for part in parts)
    if len(columns) < 2 or not all(columns):
        raise ValueError
    return columns


def separator_name(value: Any) -> str:
    """tab, semicolon, comma, pipe, space or one punctuation mark."""
    text = str(value).lower().replace("\\t", "tab")
    if text not in SEPARATORS and (len(text) != 1 or text.isalnum() or text in '"\r\n\0'):
        raise ValueError
    return text


def _automatic(label: str, help: str, kind: Any = name_or_number, **limits: Any) -> Any:
    return setting(None, label, help, kind=kind, unset="auto", **limits)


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
    source: str | None = _automatic("Source column", "The column with one end of each link.")
    target: str | None = _automatic("Target column", "The column with the other end.")
    weight: str | None = _automatic(
        "Weight column", "The column or attribute with each link's strength, or none."
    )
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
    largest_component: bool = setting(
        False, "Largest component only", "Leave out the nodes that it does not reach."
    )
    node_header: bool | None = _automatic(
        "Node table header", "Whether the node table's first row names its columns.", bool
    )
    node_sheet: str | None = _automatic("Node table sheet", "The sheet with the node table.")
    node_type: str | None = _automatic(
        "Node table type", "The node type that a hypergraph's node table describes, or all."
    )
    id_column: str | None = _automatic("Id column", "The node table's column of node ids.")
    class_column: str | None = _automatic("Class column", "The column of classes, or none.")
    name_column: str | None = _automatic("Name column", "The column of display names, or none.")

    def __post_init__(self) -> None:
        # By name, since a bare tab or space would pass for an empty value.
        for name, mark in SEPARATORS.items():
            if self.separator == mark:
                object.__setattr__(self, "separator", name)
        super().__post_init__()
