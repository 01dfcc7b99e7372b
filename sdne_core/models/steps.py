"""What a model reports while it fits."""

from dataclasses import dataclass, field

TRAINING, DIFFUSION = "training", "diffusion"


@dataclass(frozen=True)
class Step:
    """The state after `epoch` of a phase's `epochs`; epoch 0 is the untrained start.

    `losses` are the objective's unweighted terms and `weights` their factors. `measures` are other
    figures worth a curve, such as the raw spread of the embedding.
    """

    epoch: int
    epochs: int
    phase: str = TRAINING
    losses: dict[str, float] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    measures: dict[str, float] = field(default_factory=dict)

    @property
    def total(self) -> float:
        return sum(self.weights.get(name, 1.0) * value for name, value in self.losses.items())
