"""A pool's temporary folder, which the next pool removes if this one is killed."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _LOCK, _STORE = "sdne-pool-", "lock", "store"


class PoolFolder:
    """Its lock is held for as long as the process lives."""

    def __init__(self) -> None:
        _remove_abandoned()
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX))
        self._lock = FileLock(self.path / _LOCK, thread_local=False)
        self._lock.acquire()
        self.store = self.path / _STORE
        self.store.mkdir()

    def remove(self) -> None:
        self._lock.release()
        shutil.rmtree(self.path, ignore_errors=True)


def _remove_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # It is in use, or another user's.
            # A folder with no store yet is about to be locked.
            if not folder.is_symlink() and (folder / _STORE).is_dir():
                with FileLock(folder / _LOCK, blocking=False):
                    pass
                shutil.rmtree(folder)
