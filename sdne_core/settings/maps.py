"""How an embedding is drawn in two dimensions."""

from dataclasses import dataclass

from sdne_core.settings.base import Settings, setting

PROJECTIONS = {"tsne": "t-SNE", "umap": "UMAP", "pca": "PCA"}
USED_BY = {"tsne": ("perplexity",), "umap": ("n_neighbors", "min_dist"), "pca": ()}


@dataclass(frozen=True, kw_only=True)
class MapSettings(Settings):
    projection: str = setting(
        "tsne",
        "Projection",
        "t-SNE and UMAP keep each node near its neighbours. PCA keeps large distances.",
        choices=tuple(PROJECTIONS),
    )
    perplexity: float = setting(
        30.0,
        "Perplexity",
        "t-SNE: roughly how many neighbours each node tries to stay near. A small graph takes at "
        "most a third of its nodes.",
        low=1,
        high=200,
        stops=(2, 5, 10, 20, 30, 50, 100),
    )
    n_neighbors: int = setting(
        15,
        "Neighbours",
        "UMAP: how many neighbours each node tries to stay near.",
        low=2,
        high=200,
        stops=(3, 5, 10, 15, 30, 50, 100),
    )
    min_dist: float = setting(
        0.1,
        "Minimum distance",
        "UMAP: how tightly points may pack.",
        low=0,
        high=1,
        stops=(0, 0.05, 0.1, 0.25, 0.5, 1),
    )

    def relevant(self) -> "MapSettings":
        """These settings without those that the chosen projection ignores."""
        kept = {name: getattr(self, name) for name in USED_BY[self.projection]}
        return MapSettings(projection=self.projection, **kept)
