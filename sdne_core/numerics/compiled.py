"""The decorators of all compiled kernels. Each is kept on disk, and releases the GIL."""

from pathlib import Path
from typing import Any

import numba
from numba import njit

from sdne_core.folders import cache_folder, is_writable

_config: Any = numba.config
# numba refuses to define a kernel if it can write neither beside the source nor in the home folder.
if not _config.CACHE_DIR and not is_writable(Path(__file__).with_name("__pycache__")):
    _config.CACHE_DIR = str(cache_folder() / "kernels")

kernel = njit(cache=True, nogil=True)
# Free to reorder sums, and with no check for a division by zero.
fast_kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
