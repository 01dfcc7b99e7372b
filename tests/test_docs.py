"""Every Python snippet of the manual runs as written."""

import re
from pathlib import Path

import pandas as pd
import pytest
import scipy.sparse as sp

from sdne_core import datasets, load_dataset

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: snippets
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if (snippets := re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """The files that the manual speaks of, and a small graph in place of each download."""
    monkeypatch.chdir(tmp_path)
    graph = load_dataset("karate")
    links = pd.DataFrame(zip(*graph.adjacency.nonzero(), strict=True), columns=["source", "target"])
    links.to_csv("edges.csv", index=False)
    survey = links.rename(columns={"source": "pupil"}).assign(term=1)[["pupil", "term", "target"]]
    survey.to_excel("survey.xlsx", sheet_name="2024", index=False)
    graph.nodes.to_csv("labels.csv", index_label="id")
    people = {"age": range(34), "town": ["Lund", "Graz"] * 17, "bio": "likes to throw and kick"}
    graph.nodes.assign(**people).to_csv("nodes.csv", index_label="id")
    sp.save_npz("words.npz", graph.adjacency)
    triples = [(f"u{u}", f"m{m}", f"t{m % 3}") for u in range(12) for m in range(9)]
    pd.DataFrame(triples, columns=["user", "movie", "tag"]).to_csv("triples.csv", index=False)
    for name, card in datasets.DATASETS.items():
        if card.files and card.kind == "graph":
            monkeypatch.setitem(datasets.DATASETS, name, datasets.DATASETS["karate"])


@pytest.mark.parametrize("page", PAGES)
def test_the_snippets_of_a_page_run_one_after_another(page):
    variables = {}
    for snippet in PAGES[page]:
        exec(snippet, variables)


def test_every_import_path_in_the_manual_exists():
    from pkgutil import resolve_name

    text = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    paths = set(re.findall(r"\bsdne_core(?:\.\w+)+", text))
    assert "sdne_core.datasets.DATASETS" in paths
    for path in paths:
        resolve_name(path)
