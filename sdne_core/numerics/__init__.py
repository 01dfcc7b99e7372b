"""Small numerical tools that every layer uses."""

# Set before torch is imported, this makes it ask Linux for huge pages. On a large graph, page
# faults otherwise take a third of the time. Only the project's own processes set it.
HUGE_PAGES = {"THP_MEM_ALLOC_ENABLE": "1"}
