"""The errors of reading that a front end can answer, and wording that all readers share."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from sdne_core.errors import InputError

Readings = dict[str, dict[str, str]]
UNWEIGHTED = {"read it without weights": {"weight": "none"}}


class FixableInput(InputError):
    """Input that other settings would read. `readings` maps each remedy to the settings for it."""

    lead = "Or"

    def __init__(self, question: str, readings: Readings) -> None:
        self.question, self.readings = question, readings
        choices = "; ".join(f"{text} ({as_options(values)})" for text, values in readings.items())
        super().__init__(f"{question} {self.lead}: {choices}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.question, self.readings)


class AmbiguousInput(FixableInput):
    """A file with several plausible readings."""

    lead = "Choose one"

    @classmethod
    def about(cls, setting: str, question: str, answers: dict[str, Any]) -> "AmbiguousInput":
        """A question that one setting decides. `answers` maps each reading to its value."""
        return cls(question, {text: {setting: str(value)} for text, value in answers.items()})


class NotUniform(InputError):
    """Hyperedges that DHNE cannot take. `read_graph(source, **settings)` expands them."""

    def __init__(self, cause: str, settings: dict[str, str] | None = None) -> None:
        self.cause, self.settings = cause, settings or {}
        options = f" with {as_options(self.settings)}" if self.settings else ""
        super().__init__(
            f"{cause} DHNE needs one node of each type in every hyperedge, and nothing was cut to "
            f"fit. Use SDNE on the clique expansion: read the file as a graph{options}."
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.settings)


@contextmanager
def parsing(what: str) -> Iterator[None]:
    """Around a library's parser, which may raise anything at all on a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        detail = " ".join(str(error).split())[:160].rstrip(".") or type(error).__name__
        raise InputError(
            f"The file cannot be read as {what}: it is damaged or cut short ({detail}). "
            "Save or download it again."
        ) from error


def cause_of(error: InputError) -> str:
    """The message without the settings that it offers."""
    return error.question if isinstance(error, FixableInput) else str(error)


def as_options(settings: dict[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings.items())


def offering(note: str, remedy: str, **settings: str) -> str:
    """A note that ends with another way to read the file."""
    return f"{note} Or: {remedy} ({as_options(settings)})."


def split_offer(note: str) -> tuple[str, Readings]:
    """A note without what it offers, and the offer, for a front end that shows it as a button."""
    offer = re.fullmatch(r"(?s)(.*) Or: ([^()]+) \((\w+)=([^()]*)\)\.", note)
    return (offer[1], {offer[2]: {offer[3]: offer[4]}}) if offer else (note, {})


def unused(names: list[str], noun: str) -> list[str]:
    return [f"Did not use {counted(len(names), noun)}: {listed(names)}."] if names else []


def counted(count: Any, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(texts: Iterable[Any], most: int = 12) -> str:
    """The first few texts, quoted and cut to length."""
    shown = [repr(str(text)[:40]) for text in islice(texts, most + 1)]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))
