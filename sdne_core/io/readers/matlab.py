"""The numeric and sparse matrices of a MATLAB 5 to 7 file.

scipy.io.loadmat unpacks without a size limit and crashes the process on some damaged files.
"""

import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.sparse as sp

from sdne_core.io.readers import limits

_HEADER_BYTES = 128
_DTYPES = dict(zip((1, 2, 3, 4, 5, 6, 7, 9, 12, 13), "bBhHiIfdqQ", strict=True))
_MATRIX, _COMPRESSED = 14, 15
_STRUCT, _SPARSE, _NUMERIC = 2, 5, range(6, 16)
_COMPLEX_FLAG, _LOGICAL_FLAG = 0x800, 0x200


def mat_variables(data: bytes) -> dict[str, Any]:
    """Each real matrix by name. A field of a struct is named like Problem.A."""
    order = "<" if data[_HEADER_BYTES - 2 : _HEADER_BYTES] == b"IM" else ">"
    variables: dict[str, Any] = {}
    unpacked = 0
    for kind, body in _elements(memoryview(data)[_HEADER_BYTES:], order):
        if kind == _COMPRESSED:
            inflated = zlib.decompressobj().decompress(body, limits.MAX_FILE_BYTES + 1 - unpacked)
            limits.check_bytes(unpacked := unpacked + len(inflated))
            kind, body = next(_elements(memoryview(inflated), order))
        if kind == _MATRIX:
            variables.update(_matrices(body, order))
    return variables


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at + 8 <= len(data):
        kind, size = struct.unpack_from(f"{order}II", data, at)
        if kind >> 16:  # Up to four bytes share the tag's eight.
            yield kind & 0xFFFF, data[at + 4 : at + 8][: kind >> 16]
            size = 0
        elif not kind or at + 8 + size > len(data):
            raise ValueError("a variable is incomplete")
        else:
            yield kind, data[at + 8 : at + 8 + size]
        at += 8 + size + (0 if kind == _COMPRESSED else -size % 8)


def _matrices(body: memoryview, order: str, name: str = "") -> Iterator[tuple[str, Any]]:
    parts = _elements(body, order)

    def numbers(one_byte_each: int = -1) -> np.ndarray:
        kind, raw = next(parts)
        # MATLAB stores a sparse logical as bytes but tags them as doubles.
        return np.frombuffer(raw, "B" if len(raw) == one_byte_each else order + _DTYPES[kind])

    flags = int(numbers()[0]) if len(body) else 0
    kind = flags & 0xFF
    if flags & _COMPLEX_FLAG or kind not in (_STRUCT, _SPARSE, *_NUMERIC):
        return
    shape, own_name = tuple(numbers().tolist()), bytes(next(parts)[1]).decode("latin-1")
    name = name or own_name
    if kind == _STRUCT and shape == (1, 1) and "." not in name:
        length, names = int(numbers()[0]), bytes(next(parts)[1]).decode("latin-1")
        for at, (_, field) in zip(range(0, len(names), length), parts, strict=True):
            field_name = names[at : at + length].partition("\0")[0]
            yield from _matrices(field, order, f"{name}.{field_name}")
    elif kind == _SPARSE:
        rows, starts = numbers(), numbers()
        values = numbers(int(starts[-1]) if flags & _LOGICAL_FLAG else -1)[: starts[-1]]
        yield name, sp.csc_matrix((values.astype(float), rows[: starts[-1]], starts), shape=shape)
    elif kind != _STRUCT and name:
        yield name, numbers().reshape(shape, order="F")
