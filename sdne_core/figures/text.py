"""Fitting users' text into a map and its legend."""

from collections import Counter
from os.path import commonprefix


def shortened(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def told_apart(names: list[str], longest: int = 32) -> list[str]:
    """Short forms that differ: where names begin alike, the part in which they differ is kept."""
    short = [shortened(name, longest) for name in names]
    head = longest // 3
    for form, uses in Counter(short).items():
        alike = [number for number, each in enumerate(short) if each == form]
        if uses == 1:
            continue
        shared = len(commonprefix([names[number] for number in alike]))  # noqa: RUF071
        start = max(shared - head, 0)
        if start <= head:
            for place, number in enumerate(alike, 1):
                short[number] = f"{form} ({place})"
            continue
        tails = told_apart([names[number][start:] for number in alike], max(longest - head, 12))
        for number, tail in zip(alike, tails, strict=True):
            short[number] = f"{form[:head]}…{tail}"
    return short
