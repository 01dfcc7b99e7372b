"""The decorators of all compiled kernels. Each is kept on disk, and releases the GIL."""

from functools import partial
from pathlib import Path
from typing import Any

import numba
from numba import njit

from sdne_core.folders import cache_folder, is_writable

_config: Any = numba.config
# numba refuses to define a kernel if it can write neither beside the source nor in the home folder.
if not _config.CACHE_DIR and not is_writable(Path(__file__).with_name("__pycache__")):
    _config.CACHE_DIR = str(cache_folder() / "kernels")

_usual = partial(njit, nogil=True, no_cfunc_wrapper=True)
# Free to reorder sums, and with no check for a division by zero.
_fast = partial(_usual, fastmath=True, error_model="numpy")

kernel = _usual(cache=True)
fast_kernel = _fast(cache=True)
# For other kernels only: calling it from Python would crash. It compiles in half the time.
kernel_part = _fast(no_cpython_wrapper=True)
