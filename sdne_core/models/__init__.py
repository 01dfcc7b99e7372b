"""SDNE, DHNE and the baselines, and the arithmetic that they share."""

import os

# Torch then asks for huge pages. On a large graph, page faults otherwise take a third of the time.
os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
