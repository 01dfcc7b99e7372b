"""The data folder, and checked downloads into it."""

import csv
import hashlib
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sdne_core.errors import InputError
from sdne_core.folders import cache_folder

Progress = Callable[[int, int], object]
CHUNK_BYTES = 2**16
_TIMEOUT_SECONDS = 15
_PAUSES_BEFORE_RETRIES = (0.5, 2)
DATA = Path(__file__).with_name("data")


@dataclass(frozen=True)
class RemoteFile:
    name: str
    size: int
    url: str
    sha256: str

    @property
    def path(self) -> Path:
        return data_folder() / self.name

    @property
    def remedy(self) -> str:
        return f"fetch {self.url} yourself and save it as {self.path}"


@cache
def remote_files(dataset: str) -> tuple[RemoteFile, ...]:
    """The files that data/downloads.csv lists for a dataset."""
    rows = csv.DictReader((DATA / "downloads.csv").read_text("utf-8").splitlines())
    return tuple(
        RemoteFile(row["name"], int(row["size"]), row["url"], row["sha256"])
        for row in rows
        if row["dataset"] == dataset
    )


def data_folder() -> Path:
    """Where downloads are kept: SDNE_DATA_DIR, or else the user's cache folder."""
    chosen = os.environ.get("SDNE_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else cache_folder(for_writing=False)


def checked_paths(files: Sequence[RemoteFile], progress: Progress | None = None) -> list[Path]:
    """The paths of these files, each with its checksum matched. Only missing ones are written."""
    missing = [file for file in files if not _is_present(file)]
    meter = _Meter(sum(file.size for file in missing), progress)
    for index, file in enumerate(missing):
        meter.begin(file.size)
        try:
            _retrieve(file, meter)
        except (OSError, ValueError) as error:
            remedies = ", and ".join(rest.remedy for rest in missing[index:])
            raise InputError(
                f"Could not download {file.name}: {_cause(error)}. Try again, or {remedies}. "
                "SDNE_DATA_DIR chooses another folder."
            ) from error
        meter.advance(file.size)
    return [file.path for file in files]


def _is_present(file: RemoteFile) -> bool:
    try:
        with file.path.open("rb") as stream:
            checksum = hashlib.file_digest(stream, "sha256").hexdigest()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise InputError(
            f"Could not read {file.path}: {error.strerror}. Make it a readable file, or choose "
            "another folder with SDNE_DATA_DIR."
        ) from error
    if checksum != file.sha256:
        # It may be someone's own file of the same name, so it is never overwritten.
        raise InputError(
            f"{file.path} is damaged or is another file: its checksum differs. Move it away and "
            f"try again, or {file.remedy}."
        )
    return True


def _retrieve(file: RemoteFile, meter: "_Meter") -> None:
    import pooch
    from requests import RequestException

    pooch.get_logger().setLevel("WARNING")
    get = pooch.HTTPDownloader(progressbar=meter, chunk_size=CHUNK_BYTES, timeout=_TIMEOUT_SECONDS)
    for pause in (*_PAUSES_BEFORE_RETRIES, None):
        meter.rewind()
        try:
            pooch.retrieve(file.url, file.sha256, file.name, file.path.parent, downloader=get)
            break
        except RequestException as error:
            status = getattr(error.response, "status_code", None)
            if pause is None or (status and status < 500 and status not in (408, 429)):
                raise
            time.sleep(pause)
    # pooch leaves a file to its owner alone, but a class may share one folder.
    file.path.chmod(0o644)


def _cause(error: Exception) -> str:
    from requests import exceptions as http
    from urllib3.exceptions import NameResolutionError, ReadTimeoutError

    if not isinstance(error, OSError):
        return "what arrived has the wrong checksum, perhaps because it is a network's login page"
    if not isinstance(error, http.RequestException):
        return f"the folder cannot be written to ({error.strerror or 'Permission denied'})"
    status, inner = getattr(error.response, "status_code", None), next(iter(error.args), None)
    if isinstance(error, http.ProxyError) or status == 407:
        return "the proxy cannot be reached or refuses (HTTPS_PROXY names it, with any login)"
    if isinstance(error, http.SSLError) and "CERTIFICATE" in str(error):
        return (
            "the server's certificate is not trusted (if your network inspects HTTPS, set "
            "REQUESTS_CA_BUNDLE to the file of its certificate)"
        )
    if isinstance(error, http.Timeout) or isinstance(inner, ReadTimeoutError):
        return f"it timed out, after {_TIMEOUT_SECONDS:g} s of silence from the server"
    if isinstance(getattr(inner, "reason", None), NameResolutionError):
        return "the server's name was not found, so this machine may be offline"
    return f"the server answered {status}" if status else "the connection failed"


class _Meter:
    """The progress bar that pooch drives, reporting one rising count over several files."""

    def __init__(self, size: int, progress: Progress | None) -> None:
        self._size, self._progress = size, progress
        self._done = self._position = self._file_start = self._file_end = 0

    def begin(self, file_size: int) -> None:
        self._file_start, self._file_end = self._file_end, self._file_end + file_size

    def rewind(self) -> None:
        """For each attempt at a file. The count stands still until an attempt passes it."""
        self._position = self._file_start
        self.advance(0)

    def advance(self, count: int) -> None:
        self._position = min(self._position + count, self._file_end)
        self._done = max(self._done, self._position)
        if self._progress:
            self._progress(self._done, self._size)

    update = advance

    def reset(self) -> None:
        """pooch rewinds its bar before filling it; this count only rises."""

    close = reset
