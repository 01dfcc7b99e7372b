"""Progress bars and tables. Results go to standard output, and all else to standard error."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import pandas as pd
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from sdne_core.graph import Graph, Hypergraph
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.base import Settings, option_name

_console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(text: str) -> None:
    _console.print(text)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[..., None]]:
    """Gives `advance(done, total, title=None)`."""
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    with Progress(
        *columns, TimeElapsedColumn(), console=_console, disable=not _console.is_terminal
    ) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total=1, title=None: bar.update(
            task, completed=done, total=total, description=title
        )


def load_and_describe(source: GraphSource) -> Graph | Hypergraph:
    with progress_bar(f"Reading {source.name}") as advance:
        graph = source.load(advance)
        advance(1)
    say(f"{source.name}: {graph!r}")
    for note in graph.notes:
        say(f"  {note}")
    return graph


def say_what_cannot_apply(groups: Iterable[Settings], graph: Graph | Hypergraph) -> None:
    changed = {name: group.specs()[name] for group in groups for name in group.changed_text()}
    for name, spec in changed.items():
        if not spec.applies(graph.extras):
            say(f"This graph has no {spec.needs}, so {option_name(name)} changes nothing.")


def print_table(table: pd.DataFrame) -> None:
    print(table.to_string(index=False, na_rep="-", float_format="{:.3f}".format))
