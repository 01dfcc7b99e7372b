"""The scikit-learn interface that every embedding method shares."""

from collections.abc import Iterator, Sequence
from inspect import Parameter, Signature
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from sklearn.base import BaseEstimator

from sdne_core.errors import InputError
from sdne_core.models.steps import Step
from sdne_core.numerics.vectors import normalise
from sdne_core.settings.base import ModelSettings

S = TypeVar("S", bound=ModelSettings)
Rows = Sequence[int] | np.ndarray


class Embedder(BaseEstimator, Generic[S]):
    """An estimator whose parameters are the fields of `settings_type`.

    A subclass writes `steps`, which fits the model and reports its progress; `fit` drains it.
    """

    settings_type: ClassVar[type[Any]]
    embedding_: np.ndarray

    def __init__(self, **parameters: Any) -> None:
        defaults = self.settings_type().values()
        if unknown := parameters.keys() - defaults.keys():
            raise TypeError(f"Unknown parameter {min(unknown)!r}. Use: {', '.join(defaults)}.")
        self.__dict__.update(defaults | parameters)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "settings_type" not in vars(cls):
            return

        def __init__(self: Any, **parameters: Any) -> None:
            Embedder.__init__(self, **parameters)

        # scikit-learn, help() and editors all read the parameters from this signature.
        keywords = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=spec.default)
            for name, spec in cls.settings_type.specs().items()
        ]
        this = Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)
        vars(__init__)["__signature__"] = Signature([this, *keywords])
        cls.__init__ = __init__  # type: ignore[method-assign]

    @property
    def settings(self) -> S:
        """The current parameters, checked."""
        return self.settings_type(**self.get_params())

    def steps(self, graph: Any) -> Iterator[Step]:
        """Fit from the start, one reported step at a time."""
        raise NotImplementedError

    def fit(self, graph: Any, y: None = None) -> Self:
        for _ in self.steps(graph):
            pass
        return self

    def fit_transform(self, graph: Any, y: None = None) -> np.ndarray:
        return self.fit(graph).embedding_

    def link_scores(self, rows: Rows) -> np.ndarray:
        """(len(rows), n) scores, higher for a likelier link. By default, the cosine."""
        return self.cosine_scores(rows)

    def cosine_scores(self, rows: Rows) -> np.ndarray:
        """(len(rows), n) cosines of the normalised embedding."""
        embedding = self.embedding_
        if vars(self).get("_normalised", (None,))[0] is not embedding:
            self._normalised = (embedding, normalise(embedding))
        unit = self._normalised[1]
        return unit[checked_rows(rows, len(unit))] @ unit.T


def checked_rows(rows: Rows, n_nodes: int) -> np.ndarray:
    numbers = np.atleast_1d(np.asarray(rows))
    if numbers.size and (
        numbers.dtype.kind not in "iu" or numbers.min() < 0 or numbers.max() >= n_nodes
    ):
        raise InputError(f"Rows are whole numbers from 0 to {n_nodes - 1}, in node_ids' order.")
    return numbers.astype(np.int64)
