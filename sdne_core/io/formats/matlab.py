"""The matrices and lists of text in a MATLAB 5 to 7 file."""

import math
import struct
import warnings
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import numpy as np
import scipy.sparse as sp

from sdne_core.io.readers import limits

_HEADER, _MATRIX, _COMPRESSED = 128, 14, 15
_PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_CONTAINERS, _SPARSE, _COMPLEX = (1, 2, 3, 16, 17), 5, 0x800


def mat_variables(data: bytes) -> Iterator[tuple[str, Any]]:
    """Each variable and its name. A field of a struct is named like Problem.A."""
    from scipy.io import loadmat

    _check(memoryview(data)[_HEADER:], "<" if data[_HEADER - 2 : _HEADER] == b"IM" else ">")
    with warnings.catch_warnings(action="ignore"):
        found = [item for item in loadmat(BytesIO(data)).items() if item[0][:2] != "__"]
    for name, value in found:
        if not hasattr(value, "dtype"):
            continue
        if value.dtype.names and value.size == 1:
            found += [(f"{name}.{field}", value[field].item()) for field in value.dtype.names]
        elif value.dtype == object and all(np.size(cell) == 1 for cell in value.flat):
            yield name, np.array([str(np.asarray(cell).item()) for cell in value.flat])
        elif value.dtype.kind == "U":
            yield name, np.char.rstrip(value)  # MATLAB pads the rows of a text matrix.
        else:
            yield name, value if sp.issparse(value) or not value.dtype.hasobject else np.array(0)


def _check(data: memoryview, order: str, within: bool = False) -> None:
    """loadmat has no size limit, and a wrong tag crashes the whole process."""
    at, unpacked, parts = 0, 0, []
    while at < len(data):
        kind, size = struct.unpack_from(f"{order}II", data, at)
        # Up to four bytes of data share the tag's eight.
        kind, size, at = (kind & 0xFFFF, kind >> 16, at + 4) if kind >> 16 else (kind, size, at + 8)
        parts.append((kind, body := data[at : at + size]))
        if len(body) < size or kind not in (_MATRIX, *(_PLAIN_TYPES if within else [_COMPRESSED])):
            raise ValueError("a variable is incomplete")
        if kind == _COMPRESSED:
            body = memoryview(zlib.decompressobj().decompress(body, limits.MAX_FILE_BYTES + 1))
            limits.check_bytes(unpacked := unpacked + len(body))
        if kind in (_MATRIX, _COMPRESSED):
            _check(body, order, within=kind == _MATRIX)
        at += size + (0 if kind == _COMPRESSED else -(at + size) % 8)
    if within and parts:
        flags, shape = (np.frombuffer(body, f"{order}i4").tolist() for _, body in parts[:2])
        kind, nested = flags[0] & 0xFF, any(kind == _MATRIX for kind, _ in parts)
        expected = (6 if kind == _SPARSE else 4) + bool(flags[0] & _COMPLEX)
        whole = kind in _CONTAINERS or (len(parts) == expected and not nested)
        fits = kind in (_SPARSE, 17) or (len(shape) > 1 and 0 <= math.prod(shape) <= len(data))
        if len(flags) != 2 or not whole or not fits:
            raise ValueError("a variable is incomplete")
