"""The scikit-learn interface that every embedding method shares."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn import get_config
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, TransformerTags
from sklearn.utils.validation import check_is_fitted

from sdne_core.errors import InputError
from sdne_core.graph import Graph, Hypergraph
from sdne_core.models.node_pass import NodePass
from sdne_core.models.steps import Step
from sdne_core.numerics.vectors import normalise
from sdne_core.settings.base import ModelSettings

if TYPE_CHECKING:
    from sdne_core.notebook.plot import Plot

S = TypeVar("S", bound=ModelSettings)
A = TypeVar("A")
Rows = Sequence[int] | np.ndarray
_SCORERS = {"decoder": "decoder_logits", "cosine": "cosine_scores", "counts": "shared_neighbours"}


class Embedder(BaseEstimator, Generic[S]):
    """An estimator whose parameters are the fields of `settings_type`.

    A subclass writes `steps`, which fits the model and reports its progress; `fit` drains it.
    """

    settings_type: ClassVar[type[Any]]
    embedding_: np.ndarray
    graph_: Graph | Hypergraph
    history_: list[Step]
    stop_reason_: str | None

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

    @property
    def is_directed(self) -> bool:
        """Whether `link_scores(rows)[k, j]` is of the arc from `rows[k]` to j."""
        return self.settings.uses("direction", self.graph_.extras)

    def steps(self, graph: Any) -> Iterator[Step]:
        """Fit from the start, one reported step at a time."""
        raise NotImplementedError

    def state(self) -> dict[str, np.ndarray]:
        """The arrays that `restore` needs besides the embedding."""
        return {}

    def restore(self, graph: Any, state: Mapping[str, np.ndarray], history: Sequence[Step]) -> Self:
        """Be the fitted model again, with no training. `state` also holds the "embedding"."""
        raise NotImplementedError

    def resume(self, **parameters: Any) -> Iterator[Step]:
        raise InputError(f"{self.settings.method.title} cannot train further. Fit a new model.")

    def as_declared(self, ability: type[A]) -> A:
        """This model as `Decoding` or `HyperedgeScoring`, where its method declares that."""
        assert isinstance(self, ability), f"{type(self).__name__} is not {ability.__name__}."
        return self

    def scorers(self) -> dict[str, Callable[[np.ndarray], np.ndarray]]:
        """The declared ways in which it ranks its own graph's links, its own way first."""
        return {name: getattr(self, _SCORERS[name]) for name in self.settings.method.scorers}

    def fit(self, graph: Any, y: None = None) -> Self:
        """Fit a Graph, a square matrix, a networkx graph, a DataFrame of links or an edge_index."""
        for _ in self.steps(self._graph_of(graph)):
            pass
        return self

    def _graph_of(self, given: Any, features: object = None) -> Any:
        from sdne_core.notebook.links import graph_of

        return graph_of(given, features) if self.settings.method.graph_kind == "graph" else given

    def fit_transform(self, graph: Any, y: None = None, **inputs: Any) -> Any:
        """`embedding_`, or `to_frame()` after `set_output(transform="pandas")`."""
        self.fit(graph, **inputs)
        return self.to_frame() if self._gives_frames else self.embedding_

    def to_frame(self) -> pd.DataFrame:
        """The vectors, indexed by id. A hypergraph's ids have the form type:id."""
        columns = self.get_feature_names_out()
        return pd.DataFrame(self.embedding_, pd.Index(self.graph_.unique_ids, name="id"), columns)

    def most_similar(self, node: object, count: int = 10) -> pd.DataFrame:
        """The nodes nearest to this id or name. Columns: id, name, similarity and linked."""
        from sdne_core.notebook.tables import most_similar

        check_is_fitted(self)
        return most_similar(self, node, count)

    def suggest_links(self, count: int = 20, node: object = None) -> pd.DataFrame:
        """The likeliest missing links, of all or of one node. Columns: source, target, score."""
        from sdne_core.notebook.tables import suggest_links

        check_is_fitted(self)
        return suggest_links(self, count, node)

    def plot(self, colour: str | None = None, *, height: int = 560, **options: Any) -> "Plot":
        """The dashboard's map, inline in a notebook. `options` are MapSettings' and MapStyle's."""
        from sdne_core.notebook.plot import plot

        check_is_fitted(self)
        return plot(self, height, colour=colour, **options)

    def set_output(self, *, transform: str | None = None) -> Self:
        """With "pandas", `fit_transform` and `transform` give DataFrames."""
        # scikit-learn's own would index the nodes' rows like the input, which may be their links.
        if transform not in (None, "default", "pandas"):
            raise InputError(f'The output can be "default" or "pandas", not {transform!r:.60}.')
        if transform:
            self._sklearn_output_config = {"transform": transform}  # `clone` copies this name.
        return self

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([f"y{column}" for column in range(self.embedding_.shape[1])], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags, tags.input_tags.sparse = TransformerTags(["float32"]), True
        # So a split of the nodes fits their own links, and transforms the others' links to them.
        tags.input_tags.pairwise = self.settings_type.method.graph_kind == "graph"
        return tags

    @property
    def _gives_frames(self) -> bool:
        own = vars(self).get("_sklearn_output_config", {})
        return own.get("transform", get_config()["transform_output"]) == "pandas"

    def _as_output(self, vectors: np.ndarray, given: object) -> Any:
        """New nodes' vectors as `set_output` asks, indexed like the rows that were given."""
        if not self._gives_frames:
            return vectors
        index = given.index if isinstance(given, pd.DataFrame) else None
        return pd.DataFrame(vectors, index, self.get_feature_names_out())

    def link_scores(self, rows: Rows) -> np.ndarray:
        """(len(rows), n) scores, higher for a likelier link. By default, the cosine."""
        return self.cosine_scores(rows)

    def cosine_scores(self, rows: Rows) -> np.ndarray:
        """(len(rows), n) cosines of the normalised embedding."""
        unit = self._unit_vectors()
        return unit[checked_rows(rows, len(unit))] @ unit.T

    def _unit_vectors(self) -> np.ndarray:
        embedding = self.embedding_
        if vars(self).get("_normalised", (None,))[0] is not embedding:
            self._normalised = (embedding, normalise(embedding))
        return self._normalised[1]


class Decoding:
    """What a model has if its method `decodes` and `embeds_new_nodes`."""

    @property
    def target_(self) -> sp.csr_matrix:
        raise NotImplementedError

    def reconstruct(self, rows: Rows) -> np.ndarray:
        raise NotImplementedError

    def follow(self, row: int) -> NodePass:
        raise NotImplementedError

    def transform(
        self, links: sp.spmatrix | np.ndarray | None = None, features: object = None
    ) -> np.ndarray:
        raise NotImplementedError


class HyperedgeScoring:
    """What a model has if its method `scores_hyperedges`."""

    graph_: Hypergraph

    def row_scores(self, hyperedges: Any) -> np.ndarray:
        raise NotImplementedError

    def complete(self, known: Mapping[str, Any]) -> pd.DataFrame:
        raise NotImplementedError


def checked_rows(rows: Rows, n_nodes: int) -> np.ndarray:
    numbers = np.atleast_1d(np.asarray(rows))
    if numbers.size and (
        numbers.dtype.kind not in "iu" or numbers.min() < 0 or numbers.max() >= n_nodes
    ):
        raise InputError(f"Rows are whole numbers from 0 to {n_nodes - 1}, in node_ids' order.")
    return numbers.astype(np.int64)
