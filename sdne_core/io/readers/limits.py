"""How large an input may be. Each limit is checked before the memory is spent."""

from sdne_core.errors import InputError

MAX_FILE_BYTES = 300_000_000
MAX_LINE_LENGTH = 20_000_000
MAX_NODES = 2_000_000
MAX_EDGES = 10_000_000
MAX_CELLS = 50_000_000
MAX_ATTRIBUTES = 2_000
MAX_TYPES = 20


def check_bytes(count: int) -> None:
    if count > MAX_FILE_BYTES:
        raise InputError(
            f"The file holds more than {MAX_FILE_BYTES / 1e6:,g} MB once unpacked, which is the "
            "limit. Leave out unused columns, or read a part of the graph."
        )


def check_nodes(count: int) -> None:
    check(count, MAX_NODES, "nodes")


def check_edges(count: int) -> None:
    check(count, MAX_EDGES, "links or rows")


def check_cells(count: int) -> None:
    check(count, MAX_CELLS, "cells")


def check_attributes(count: int, n_nodes: int) -> None:
    check(count, MAX_ATTRIBUTES, "node attributes")
    check_cells(count * n_nodes)


def check(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(
            f"The file has at least {count:,} {things}, and the limit is {limit:,}. "
            "Read a part of it."
        )
