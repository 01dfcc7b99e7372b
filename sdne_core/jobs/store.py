"""What workers hand to each other: graphs and models, in a private folder of bounded size.

Only this program's workers write here, so these pickles never hold anything but their own objects.
"""

import os
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any

from sdne_core.errors import InputError
from sdne_core.io.atomic import replacing

_MOST_BYTES = 10**9


class Store:
    """A cache: whatever is missing, evicted or could not be written is computed again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, name: str) -> Any:
        path = self._folder / name
        try:
            with path.open("rb") as file:
                os.utime(path)
                return pickle.load(file)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None

    def put(self, name: str, value: Any) -> None:
        with suppress(InputError), replacing(self._folder / name, durable=False) as file:
            pickle.dump(value, file, protocol=5)
        with suppress(OSError):
            self._evict(keep=name)

    def _evict(self, keep: str) -> None:
        files = [(entry.stat(), entry) for entry in os.scandir(self._folder)]
        sizes = [stat.st_size for stat, _ in files]
        # However large a run is, the one before it and their embeddings fit beside it.
        excess = sum(sizes) - max(_MOST_BYTES, 2.9 * max(sizes, default=0))
        for stat, entry in sorted(files, key=lambda file: file[0].st_mtime):
            if excess > 0 and entry.name != keep:
                Path(entry).unlink()
                excess -= stat.st_size
