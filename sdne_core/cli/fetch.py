"""`sdne fetch`: download datasets ahead of a class."""

from sdne_core.cli.terminal import progress_bar, say
from sdne_core.datasets import DATASETS, data_folder, fetch, find_dataset
from sdne_core.errors import InputError


def fetch_datasets(names: tuple[str, ...], everything: bool) -> None:
    cards = list(DATASETS.values()) if everything else [find_dataset(name) for name in names]
    if not cards:
        for card in DATASETS.values():
            state = "ready" if card.is_available() else f"{card.download_bytes / 1e6:.1f} MB"
            print(f"{card.name:16}{state:>9}  {card.title}")
        return
    failed = []
    for card in cards:
        try:
            with progress_bar(card.name) as advance:
                fetch(card.name, advance)
                advance(1)
        except InputError as error:
            if len(cards) == 1:
                raise
            say(f"{card.name}: {error}")
            failed.append(card.name)
    if failed:
        raise InputError(f"Could not fetch {', '.join(failed)}. The lines above say what to do.")
    say(f"Ready in {data_folder()}: {', '.join(card.name for card in cards)}.")
