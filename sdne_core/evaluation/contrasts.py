"""What DHNE is set beside: its published figures, and other ways to score a hyperedge."""

from dataclasses import dataclass

# Tu et al. 2018. The paper does not say how its test negatives were drawn.
PUBLISHED = {
    "gps": {"link_auc": 0.9166, "reconstruction_auc": 0.9598},
    "movielens": {"link_auc": 0.8676, "reconstruction_auc": 0.9344},
    "drug": {"link_auc": 0.9254, "reconstruction_auc": 0.9356},
    "wordnet": {"link_auc": 0.8268, "reconstruction_auc": 0.9073},
}


@dataclass(frozen=True)
class Contrast:
    title: str
    help: str


CONTRASTS = {
    "popularity": Contrast("Popularity", "No model: the sum of the nodes' log-degrees."),
    "alpha-zero": Contrast("α = 0", "DHNE without L2, its reconstruction loss."),
    "linear": Contrast("Linear score", "DHNE with a score that adds up its nodes' parts."),
    "clique": Contrast(
        "SDNE, clique expansion",
        "Each hyperedge becomes links between its nodes, and is scored by their mean cosine.",
    ),
    "star": Contrast(
        "SDNE, star expansion",
        "Each hyperedge becomes a node linked to its members, and is scored by their mean cosine.",
    ),
}
