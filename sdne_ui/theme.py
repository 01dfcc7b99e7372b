"""Colours that mean the same on a slider, in the formula and on a curve."""

SECOND, FIRST, DECAY, NEUTRAL = "#2A8FD4", "#E2740B", "#0FA37F", "#8A8F9C"
TERM_COLOURS = {"second": SECOND, "first": FIRST, "decay": DECAY}
LOSS_COLOURS = {"L2nd": SECOND, "L1st": FIRST, "Lreg": DECAY, "L2": SECOND, "L1": FIRST}
