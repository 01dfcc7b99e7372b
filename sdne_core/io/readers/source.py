"""From a path or an upload to bytes and text, unpacked and within the size limit."""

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

import chardet

from sdne_core.errors import InputError
from sdne_core.io.readers import limits
from sdne_core.io.readers.names import find_name
from sdne_core.io.readers.problems import AmbiguousInput, FixableInput, parsing
from sdne_core.io.readers.reading import FOUND, Reading

_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_MOST_LAYERS = 3
_HIDDEN = re.compile(r"(^|/)(\.[^/.]|__MACOSX)")
_NOT_DATA = re.compile(r"(?i)(^|/)(readme|licen[cs]e|meta\.)")
_NODE_PART = r"node|vert(ex|ices)|knoten|\.content$|^(?!.*(edge|link|graph_)).*label"
_LINK_PART = r"^out\.|edge|link|kanten|\.cites$"


@dataclass(frozen=True)
class Upload:
    """Uploaded or pasted content. The name is only a hint at the format."""

    name: str
    data: bytes = field(repr=False)


Source = str | os.PathLike[str] | Upload


@dataclass(frozen=True)
class Content(Upload):
    """A file's unpacked bytes. `members` names the files inside a workbook or an .npz.

    `others` opens the rest of the archive that held it.
    """

    members: tuple[str, ...]
    others: dict[str, Callable[[], Any]]
    reading: Reading

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def is_parquet(self) -> bool:
        return self.data.startswith(b"PAR1\x15")

    @cached_property
    def text(self) -> str:
        """The text, with \\n for every kind of line end."""
        data = self.data.rstrip(b"\x1a")
        encoding = self.reading.decide("encoding", {detected_encoding: FOUND}, data)
        encoding = encoding if self.reading.sniffing else encoding or "utf-8"
        try:
            text = data.decode(encoding) if encoding else "\0"
        except UnicodeError as error:
            cause = f"The file is not text in {encoding} ({error}). Choose another encoding."
            raise FixableInput(cause, {"detect it": {"encoding": "auto"}}) from error
        if "\0" in text:
            raise InputError("The file is binary, not text. Save it as CSV in UTF-8.")
        self.reading.notes.append(f"The text is encoded as {encoding}.")
        text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        fenced = re.fullmatch(r"(?s)\s*+```\w*+(.*)```\s*", text)  # Pasted with its Markdown fence.
        return fenced[1] if fenced else text


def detected_encoding(data: bytes) -> str | None:
    """The bytes fit this encoding best."""
    # A lone ñ or ò scores as well in these rarer code pages as in the Western European one.
    return chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=("cp1250", "cp1257", "cp1258"),
        max_bytes=len(data) or 1,
    )["encoding"]


def load(source: Source, reading: Reading, nodes: bool = False) -> Content:
    """The content of a local file or an upload: of an archive, the file with the links or nodes."""
    upload = source if isinstance(source, Upload) else _read_file(source)
    name, data, files = upload.name, upload.data, {}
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
                files = {n: f for n, f in _archive_files(data).items() if not _HIDDEN.search(n)}
                if _is_document(list(files)):
                    return Content(name, data, tuple(files), {}, reading)
                useful = [name for name in files if not _NOT_DATA.search(name)]
                if len(useful) == 1 and reading.settings.sheet not in files:
                    name = useful[0]  # The sheet setting is left for what is inside.
                    reading.unused += [other for other in files if other != name]
                else:
                    name = choose_part(list(files), useful, reading, "data file", nodes)
                data = _read_bounded(files[name]())
            reading.notes.append(f"Read {name!r} from the archive.")
        else:
            return Content(name, data, (), files, reading)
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


def choose_part(
    names: list[str], useful: list[str], reading: Reading, what: str, nodes: bool = False
) -> str:
    """One sheet, packed file or matrix: as asked, or the only useful one whose name suits."""
    outermost, wanted = not reading.parts, reading.settings.sheet
    if outermost and wanted:
        name = names[find_name(names, wanted, what)]
    elif not useful:
        raise InputError(f"The file holds no {what}. Choose the file with the graph in it.")
    else:
        others = [name for name in useful if name not in node_parts(useful)]
        links = _named(useful, r"_a\.txt$") or _named(useful, _LINK_PART) or others
        name, *rivals = (node_parts(useful) if nodes else links) * reading.sniffing or useful
        if rivals and not outermost:
            raise InputError(f"The packed file holds more than one {what}. Unpack it first.")
        if rivals:
            readings = {name: {"sheet": name} for name in [name, *rivals, *useful][:24]}
            raise AmbiguousInput(f"The file holds more than one {what}.", readings)
        if outermost and len(names) > 1:
            reading.record(f"It is the only {what} whose name and content suit.", sheet=name)
    reading.parts = reading.parts or names
    reading.unused += [other for other in names if other != name]
    return name


def node_parts(names: list[str]) -> list[str]:
    """The sheets or packed files that are named like a node table."""
    return _named(names, _NODE_PART)


def _named(names: list[str], pattern: str) -> list[str]:
    return [name for name in names if re.search(pattern, name.rpartition("/")[2].lower())]
