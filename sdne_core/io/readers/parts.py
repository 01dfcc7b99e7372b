"""One file of links as several graphs, told apart by a column such as the book or the year."""

from dataclasses import replace

import numpy as np

from sdne_core.io.readers.links import Links
from sdne_core.io.readers.problems import AmbiguousInput, counted
from sdne_core.io.readers.reading import Reading

_MOST_VALUES, _MOST_OFFERED = 1_000, 12


def chosen_part(links: Links, reading: Reading) -> Links:
    """The links with the chosen value, and the nodes that they name."""
    column, wanted = reading.settings.split_column, reading.settings.split_value
    if links.parts is None:
        reading.refuse(["split_column", "split_value"], "links that no column splits")
        return links
    counts = links.parts[links.parts != ""].value_counts(sort=False).nlargest(_MOST_VALUES)
    order = sorted(counts.index, key=lambda value: (value.isdigit() * len(value), value))
    reading.split_values = {value: int(counts[value]) for value in order}
    kept = (links.parts == (wanted or "")).to_numpy(bool)
    if wanted is None or not kept.any():
        lack = f"No link has {wanted!r:.60} there." if wanted else "Which part is meant?"
        raise AmbiguousInput(
            f"{column!r} splits the links into {counted(len(order), 'part')}. {lack}",
            {f"{value:.40}": {"split_value": value} for value in order[:_MOST_OFFERED]}
            or {"do not split": {"split_column": "auto", "split_value": "auto"}},
        )
    rows, ends = np.unique(links.ends[kept], return_inverse=True)
    note = f"Kept the {kept.sum():,} of {len(kept):,} rows whose {column!r} is {wanted!r}."
    return replace(
        links,
        node_ids=[links.node_ids[row] for row in rows],
        ends=ends.reshape(-1, 2),
        weights=None if links.weights is None else links.weights[kept],
        nodes=links.nodes if links.nodes.empty else links.nodes.iloc[rows].reset_index(drop=True),
        directed=np.broadcast_to(links.directed, len(kept))[kept],
        notes=(*links.notes, note),
    )
