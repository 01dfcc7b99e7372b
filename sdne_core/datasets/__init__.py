"""Datasets by name: built in, generated, or downloaded on first use."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from sdne_core.datasets.card import PUBLISHED, Dataset
from sdne_core.datasets.catalogue import DATASETS
from sdne_core.datasets.download import Progress, checked_paths, data_folder
from sdne_core.errors import InputError

if TYPE_CHECKING:
    from sdne_core.graph import Graph, Hypergraph

__all__ = ["DATASETS", "Dataset", "data_folder", "fetch", "find_dataset", "load_dataset"]


def find_dataset(name: str) -> Dataset:
    """The card of this name, in any letter case."""
    card = DATASETS.get(str(name).strip().lower())
    if card is None:
        raise InputError(f"There is no dataset {name!r:.60}. Choose from: {', '.join(DATASETS)}.")
    return card


def fetch(name: str, progress: Progress | None = None) -> None:
    """Download what this dataset still lacks, calling `progress(done_bytes, total_bytes)`."""
    checked_paths(find_dataset(name).needed_files(), progress)


def load_dataset(
    name: str, *, progress: Progress | None = None, **settings: Any
) -> "Graph | Hypergraph":
    """A dataset of DATASETS, downloaded first if need be. `settings` are a generator's.

    >>> load_dataset("planted", size=500, mixing=0.3).n_nodes
    500
    """
    card = find_dataset(name)
    build = resolve_name(f"sdne_core.datasets.{card.builder}")
    if card.settings_type is not None:
        return build(card.settings_type.from_values(settings))
    if settings:
        raise InputError(f"The dataset {card.name} has no settings. Drop {', '.join(settings)}.")
    direction = {"directed": card.directed} if card.builder == PUBLISHED else {}
    return build(*checked_paths(card.needed_files(), progress), **card.options, **direction)
