"""Three of the 20 Newsgroups as a graph of similar posts."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.datasets import fetch_20newsgroups
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.neighbors import kneighbors_graph

from sdne_core.datasets.catalogue import TERM_COUNTS
from sdne_core.datasets.download import data_folder
from sdne_core.errors import InputError
from sdne_core.folders import cache_folder
from sdne_core.graph import Graph, as_graph
from sdne_core.io.atomic import replacing

GROUPS = ("comp.graphics", "rec.sport.baseball", "talk.politics.guns")


def term_count_graph(counts: Any, groups: Sequence[str], neighbours: int = 15) -> Graph:
    """Link each row of (documents, terms) counts to its nearest, weighted by tf-idf cosine."""
    vectors = TfidfTransformer().fit_transform(counts)
    neighbours = min(neighbours, vectors.shape[0] - 1)
    links = kneighbors_graph(vectors, neighbours, mode="distance", metric="cosine")
    links.data = np.maximum(1 - links.data, 0)
    nodes = pd.DataFrame({"newsgroup": groups})
    return replace(as_graph(links), nodes=nodes, class_column="newsgroup")


def read_term_counts(path: str | Path) -> Graph:
    """The graph of an .npz with a CSR matrix's parts, `labels` and `label_names`."""
    try:
        with np.load(path) as stored:
            parts = (stored["data"], stored["indices"], stored["indptr"])
            counts = sp.csr_matrix(parts, shape=tuple(stored["shape"]))
            counts.check_format()
            groups = stored["label_names"][stored["labels"]]
    except (OSError, ValueError, LookupError, EOFError, BadZipFile) as error:
        raise InputError(f"{path} holds no term counts. Move it away and try again.") from error
    return term_count_graph(counts, groups)


def newsgroups(archive: Path | None = None) -> Graph:
    """Unpacking the archive takes seconds, so its term counts are kept in the user's cache."""
    kept = (data_folder() if archive is None else cache_folder()) / TERM_COUNTS
    if archive is None or kept.is_file():
        return read_term_counts(kept)
    posts = _unpack(archive)
    counts = CountVectorizer(stop_words="english", min_df=2).fit_transform(posts.data)
    with suppress(InputError):
        _keep(kept, counts, labels=posts.target, label_names=posts.target_names)
    return term_count_graph(counts, np.take(posts.target_names, posts.target))


def _unpack(archive: Path) -> Any:
    # The fetcher takes an archive that it finds in its folder. It also deletes that archive, and
    # unpickles any cache there, so it gets a copy in a folder of its own.
    try:
        with TemporaryDirectory() as home:
            folder = Path(home, "20news_home")
            folder.mkdir()
            shutil.copyfile(archive, folder / archive.name)
            return fetch_20newsgroups(data_home=home, categories=GROUPS, shuffle=False)
    except OSError as error:
        raise InputError(
            f"Could not unpack {archive}: {error.strerror}. Free 200 MB in the temporary folder."
        ) from error


def _keep(path: Path, counts: sp.csr_matrix, **labels: Any) -> None:
    parts = {name: getattr(counts, name) for name in ("data", "indices", "indptr", "shape")}
    with replacing(path) as file:
        np.savez_compressed(file, **parts, **labels)
