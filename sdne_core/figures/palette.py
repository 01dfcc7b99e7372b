"""The colours and markers of maps. All read on a light and on a dark page."""

import numpy as np

# From Okabe and Ito's and Paul Tol's colour-blind-safe sets.
PALETTE = (
    *("#0077BB", "#E69F00", "#009E73", "#CC3311", "#56B4E9"),
    *("#AA4499", "#999933", "#EE88AA", "#8877EE", "#9C6B4E"),
)
# No more colours are safe for everyone, so each further ten come with another marker.
_FURTHER = (
    *("#3FD0C0", "#F0662B", "#7BC043", "#D6246E", "#4C4FD0"),
    *("#D9C520", "#1B7A7F", "#D37FE8", "#3F7D20", "#E3AE85"),
    *("#7A3FB0", "#A8B8F5", "#B8860B", "#8FD9A0", "#A02C3C"),
    *("#2E9BFF", "#FF6B6B", "#5F7391", "#B5D334", "#FF4FC8"),
    *("#00A5B8", "#B5520F", "#C3A0D8", "#22C55E", "#86597A"),
    *("#FFC15E", "#2F55A4", "#6E6B2A", "#C9757A", "#6FA08A"),
)
MARKERS = ("circle", "square", "triangle", "diamond")
LOOKS = tuple(
    (colour, MARKERS[number // len(PALETTE)]) for number, colour in enumerate(PALETTE + _FURTHER)
)
GREY = "#9AA0A6"
# Viridis without its darkest end, which is lost on a dark page.
RAMP = ("#4B3A93", "#3B5C9B", "#2C7B8E", "#21998A", "#3DB872", "#8ACF45", "#E8D31C")
RAMP_STEPS = 64
# Text and background, by whether the page is dark.
INK = {False: ("#262730", "#FFFFFF"), True: ("#F0F2F6", "#101319")}


def ramp_colours() -> list[str]:
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in RAMP]).T
    places = np.linspace(0, len(RAMP) - 1, RAMP_STEPS)
    steps = np.column_stack([np.interp(places, range(len(RAMP)), each) for each in channels])
    return [f"#{step.tobytes().hex()}" for step in steps.round().astype(np.uint8)]
