"""`python -m benchmarks [NAME ...]` measures these sections, or all, into docs/benchmarks.md."""

import re
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.tables import in_own_process

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"


def main(names: list[str]) -> None:
    known = re.findall(r"<!-- (\w+) -->", PAGE.read_text("utf-8"))
    if unknown := set(names) - set(known):
        sys.exit(f"There is no section {min(unknown)}. Choose from: {', '.join(known)}.")
    for name in names or known:
        table = in_own_process(import_module(f"benchmarks.{name}").table)
        print(f"\n{name}\n{table or 'This machine cannot measure it.'}", flush=True)
        if table is None:
            continue
        before, marker, rest = PAGE.read_text("utf-8").partition(f"<!-- {name} -->\n")
        PAGE.write_text(f"{before}{marker}{table}\n{rest[rest.index('<!-- /') :]}", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
