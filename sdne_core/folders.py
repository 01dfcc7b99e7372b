"""Where the project keeps what it can fetch or compile again."""

import os
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_NAME = "sdne-explorer"


def cache_folder(for_writing: bool = True) -> Path:
    """The user's cache folder, or a private temporary one for a user who has no home."""
    usual = user_cache_path(_NAME)
    usable = is_writable(usual) or (usual.is_dir() and not for_writing)
    return usual if usable and usual.is_absolute() else _private()


def is_writable(folder: Path) -> bool:
    """Whether files can be put in this folder, once it has been made."""
    existing = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    return existing.is_dir() and os.access(existing, os.W_OK)


@cache
def _private() -> Path:
    """Compiled code is loaded from it, so nobody else may be able to write there."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir(), f"{_NAME}-cache-{user}")
    folder.mkdir(0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid == user and (os.name == "nt" or not found.st_mode & 0o077):
        return folder
    return Path(tempfile.mkdtemp(prefix=f"{_NAME}-cache-"))
