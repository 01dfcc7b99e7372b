"""From a path or an upload to bytes, unpacked and within the size limit."""

import bz2
import gzip
import lzma
import os
import re
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any

from charset_normalizer import from_bytes

from sdne_core.errors import InputError
from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import find_name
from sdne_core.io.readers.problems import AmbiguousInput, parsing

_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_MOST_LAYERS = 3
_NOT_DATA = re.compile(r"(^|/)(\.[^/.]|__MACOSX|readme|licen[cs]e|meta\.)", re.IGNORECASE)
_LIKELY_PART = {"edge": r"^out\.|edge|link|kanten", "node": "node|vert|label|knoten"}


@dataclass(frozen=True)
class Upload:
    """Uploaded or pasted content. The name is only a hint at the format."""

    name: str
    data: bytes = field(repr=False)


Source = str | os.PathLike[str] | Upload


@dataclass(frozen=True)
class Content(Upload):
    """A file's unpacked bytes. `members` names the files inside a workbook or an .npz.

    `part` is the sheet or matrix that the user asked for.
    """

    members: tuple[str, ...] = ()
    part: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        match = from_bytes(
            self.data,
            cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
            steps=1,
            chunk_size=0,  # Ids are not prose to be judged: the first encoding that fits is taken.
            preemptive_behaviour=False,
        ).best()
        text = "\0" if match is None else str(match)
        if re.search(r"[\x00-\x08]", text[:100_000]) or "\0" in text:
            raise InputError(
                "The file is binary, or text in an unknown encoding. Save it as CSV in UTF-8."
            )
        text = text.lstrip("\ufeff").rstrip("\x1a")
        fenced = re.fullmatch(r"(?s)\s*+```\w*+(.*)```\s*", text)  # Pasted with its Markdown fence.
        return fenced[1] if fenced else text


def load(source: Source, part: str | None = None, role: str = "edge") -> Content:
    """The content of a local file or an upload. `part` picks a file, sheet or matrix in it."""
    upload = source if isinstance(source, Upload) else _read_file(source)
    name, data = upload.name, upload.data
    notes: tuple[str, ...] = ()
    for _ in range(_MOST_LAYERS + 1):
        limits.check_bytes(len(data))
        if not data or data.isspace():
            raise InputError("The file is empty. It needs one link per line, such as: a,b")
        if opener := next((o for magic, o in _COMPRESSIONS.items() if re.match(magic, data)), None):
            with parsing("a compressed file"):
                data = _read_bounded(opener(BytesIO(data)))
            name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)
        elif data.startswith(b"PK\x03\x04") or data[257:263] in (b"ustar\0", b"ustar "):
            with parsing("an archive or workbook"):
                files = _archive_files(data)
                if _is_document(list(files)):
                    return Content(name, data, tuple(files), part, notes)
                useful = [name for name in files if not _NOT_DATA.search(name)]
                name = choose_part(useful, part if len(useful) > 1 else None, "data file", role)
                part = None if len(useful) > 1 else part
                data = _read_bounded(files[name]())
            notes = (f"Read {name!r} from the archive.",)
        else:
            return Content(name, data, (), part, notes)
    raise InputError("The file is packed several times over. Unpack it first.")


def _read_file(source: Any) -> Upload:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Expected a file's path or an Upload, not a {type(source).__name__}.")
    if re.match(r"\w{2,}://", str(source)):
        raise InputError("Only local files are read. Download the file, then give its path.")
    try:
        path = Path(source).expanduser()
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as stream:
            return Upload(path.name, _read_bounded(stream))
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot open {str(source)!r:.200}: {cause}. Check the path.") from error


def _read_bounded(stream: Any) -> bytes:
    kept = BytesIO()
    while block := stream.read(1 << 20):
        limits.check_bytes(kept.tell() + len(block))
        kept.write(block)
    return kept.getvalue()


def _archive_files(data: bytes) -> dict[str, Callable[[], Any]]:
    """Each file's name, and a function that opens it in memory."""
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(BytesIO(data))
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        limits.check_bytes(sum(entry.file_size for entry in entries))
        return {entry.filename: partial(archive.open, entry) for entry in entries}
    tar = tarfile.TarFile(fileobj=BytesIO(data))
    return {entry.name: partial(tar.extractfile, entry) for entry in tar if entry.isfile()}


def _is_document(names: list[str]) -> bool:
    office = {"[Content_Types].xml", "mimetype"} & set(names)
    return bool(office or (names and all(name.endswith(".npy") for name in names)))


def choose_part(names: list[str], wanted: str | None, what: str, role: str = "edge") -> str:
    """One sheet, packed file or matrix: as asked, or the only one whose name suits the role."""
    if not names:
        raise InputError(f"The file holds no {what}. Choose the file with the graph in it.")
    if wanted:
        return names[find_name(names, wanted, what)]
    likely = [n for n in names if re.search(_LIKELY_PART[role], n.rpartition("/")[2].lower())]
    if len(choices := likely or names) == 1:
        return choices[0]
    readings = {name: {"sheet": name} for name in names[:12]}
    raise AmbiguousInput(f"The file holds more than one {what}.", readings)
