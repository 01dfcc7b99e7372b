"""Colours that mean the same on a slider, in the formula and on a curve."""

from sdne_core.settings.methods import METHODS

SECOND, FIRST, DECAY, NEUTRAL = "#2A8FD4", "#E2740B", "#0FA37F", "#8A8F9C"
TERM_COLOURS = {"second": SECOND, "first": FIRST, "decay": DECAY}
LOSS_COLOURS = {
    term.name: TERM_COLOURS[term.colour] for method in METHODS.values() for term in method.terms
}


def term_style() -> str:
    """The colours as CSS variables."""
    colours = TERM_COLOURS | {"neutral": NEUTRAL}
    return f":root{{{''.join(f'--{term}:{colour};' for term, colour in colours.items())}}}"
