"""t-SNE of tens of thousands of points, against the libraries that are made for so many."""

from benchmarks.maps import tsne_table


def table() -> str:
    return tsne_table(
        [("github", None), ("planted:100000", None)],
        ["openTSNE", "scikit-learn-intelex"],
        "Seconds, KL at the best scale, neighbours kept",
        lambda scorer, coords: f"{scorer.kl(coords, True):.3f}, {scorer.kept(coords):.3f}",
    )
