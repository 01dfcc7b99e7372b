"""Fonts for a picture, so that names in any script can be read."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

_PREFERRED = ("Arial", "Liberation Sans", "DejaVu Sans")


def fonts_for(text: str) -> tuple[list[str], str]:
    """Families that between them cover the text, and the characters that no font has."""
    missing = {ord(character) for character in text if character.isprintable()}
    families: list[str] = []
    for path in _candidates():
        with suppress(RuntimeError, OSError, NotImplementedError):
            family, covered = _coverage(path)
            if missing & covered or not families:
                families.append(family)
                missing -= covered
                if not any(entry.fname == path for entry in font_manager.fontManager.ttflist):
                    font_manager.fontManager.addfont(path)
        if families and not missing:
            break
    return families, "".join(map(chr, sorted(missing)))


def _candidates() -> Iterator[str]:
    known = {entry.name for entry in font_manager.fontManager.ttflist}
    yield from (str(font_manager.findfont(name)) for name in _PREFERRED if name in known)
    # Matplotlib's own list is cached, and lacks the fonts that were installed since.
    yield from sorted(font_manager.findSystemFonts(), key=_unsuitability)


def _unsuitability(path: str) -> tuple[bool, bool, str]:
    name = path.lower()
    styled = any(word in name for word in ("bold", "italic", "oblique", "light", "thin", "mono"))
    return styled, "sans" not in name, name


@cache
def _coverage(path: str) -> tuple[str, frozenset[int]]:
    font = FT2Font(path)
    # Some fonts only hold bitmaps, or a box for every character.
    usable = font.scalable and "lastresort" not in font.family_name.lower().replace(" ", "")
    return font.family_name, frozenset(font.get_charmap() if usable else ())
