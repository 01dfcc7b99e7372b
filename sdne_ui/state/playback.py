"""Where in a run's training the viewer is."""

from dataclasses import dataclass

SPEEDS = {0.0: "Full speed", 10.0: "Slow motion", 2.0: "Very slow"}
REPLAY_SPEED = 20.0


@dataclass
class Playback:
    """Training runs at full speed and is recorded. This is a playhead over the recording.

    `speed` is in steps a second, or 0 to keep up with the recording.
    """

    speed: float = 0.0
    playing: bool = True
    position: float = 0.0
    _clock: float | None = None

    def advance(self, recorded: int, now: float) -> int:
        """The step to show. Time spent waiting for the recording does not count."""
        last = max(recorded - 1, 0)
        if self.playing and self.position < last:
            elapsed = 0.0 if self._clock is None else now - self._clock
            self.position = min(last, self.position + elapsed * self.speed) if self.speed else last
        self._clock = now if self.playing else None
        return min(int(self.position), last)

    def needs_more(self, recorded: int) -> bool:
        return self.playing or int(self.position) >= recorded

    def seek(self, position: int) -> None:
        self.playing, self.position = False, float(max(0, position))
