"""Researchers' data on the page: their own vectors, graphs that share nodes, features and arcs."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from sdne_core import load_dataset


def scores_row(visit, name):
    row = visit.page.locator("table.results tr", has=visit.page.locator("th", has_text=name))
    return row.first.locator("td")


@pytest.fixture
def walks_embedding(tmp_path):
    """The karate club by gensim's word2vec on random walks, in its own order and file format."""
    from gensim.models import Word2Vec

    graph, random = load_dataset("karate"), np.random.default_rng(0)
    walks = [[row] for row in range(graph.n_nodes) for _ in range(20)]
    for walk in walks:
        for _ in range(20):
            walk.append(random.choice(graph.adjacency[walk[-1]].indices))
    sentences = [[graph.node_ids[row] for row in walk] for walk in walks]
    model = Word2Vec(sentences, vector_size=16, sg=1, min_count=1, sample=0, workers=1)
    model.wv.save_word2vec_format(path := tmp_path / "&lt;walks.emb")
    return path


def test_a_gensim_embedding_is_uploaded_mapped_and_evaluated(visit, walks_embedding):
    page = visit.open("data").page
    page.get_by_text("Node features, or your own vectors").click()
    visit.upload(walks_embedding, slot="vector_files")
    expect(page.get_by_test_id("stMetricValue").nth(1)).to_have_text("0")
    visit.button("Explore it").click()
    visit.finished()
    expect(page.locator("[data-score=cosine_map]")).to_have_count(0)

    page.go_back()
    visit.choose("With no file of links, they belong to", "karate")
    expect(page.get_by_text("joined by id: 34 matched.")).to_be_visible()
    visit.button("Explore it").click()
    kl = visit.finished()
    assert float(visit.score("f1")) > 0.8
    cosine = visit.score("cosine_map")
    expect(page.locator("[data-score=hidden_link_map]")).to_have_count(0)
    page.reload()
    assert visit.finished() == kl

    visit.go_to("Compare")
    expect(page.get_by_text("on average")).to_be_visible()
    expect(page.locator(".st-key-compared .heading span").first).to_contain_text("&lt;walks")
    visit.go_to("Evaluate")
    expect(page.locator("button:disabled", has_text="Evaluate")).to_be_visible()
    expect(scores_row(visit, "&lt;walks").nth(1)).to_have_text(cosine)
    expect(scores_row(visit, "&lt;walks").nth(2)).to_have_text("–")
    expect(scores_row(visit, "SDNE").nth(2)).not_to_have_text("–")
    expect(page.get_by_text("may have seen the hidden links")).to_be_visible()


@pytest.fixture
def books(tmp_path):
    """Three houses of 15. In book 2 a0 joins the third house, b0 is gone and Newcomer is there."""
    random, rows = np.random.default_rng(0), []
    houses = [[f"{house}{number}" for number in range(15)] for house in "abc"]
    rows = [(x, y) for house in houses for x in house for y in house if x < y]
    first = [pair for pair in rows if random.random() < 0.6] + [("a1", "b1"), ("b2", "c2")]
    second = [pair for pair in first if not {"a0", "b0"} & set(pair)]
    second += [("a0", other) for other in houses[2][:9]] + [("Newcomer", "a5"), ("Newcomer", "a6")]
    table = [(*pair, book) for book, pairs in enumerate((first, second), 1) for pair in pairs]
    path = tmp_path / "books.csv"
    pd.DataFrame(table, columns=["source", "target", "book"]).to_csv(path, index=False)
    return path


def test_one_edge_table_is_split_by_a_column_and_compared(visit, books):
    page = visit.open("data").page
    visit.upload(books)
    visit.choose("Split into graphs by", "book")
    visit.button("Compare the parts").click()
    summary = page.get_by_text("44 shared, 1 came, 1 left")
    expect(summary).to_be_visible()
    moved, came, left = (
        page.locator(f"[class*=st-key-picks-movement-0-{name}] button")
        for name in ("Moved", "Came", "Left")
    )
    expect(moved.first).to_contain_text("a0")
    expect(came).to_contain_text(["Newcomer"])
    expect(left).to_contain_text(["b0"])
    expect(page.locator(".st-key-trails .textpoint", has_text="a0")).to_have_count(1)

    # One selection, in each graph's own rows.
    moved.first.click()
    focused = """() => [...document.querySelectorAll(".node-map")].map(({ map }) =>
        map.data?.focus && map.details.of(map.data.focus.row)?.id).join()"""
    page.wait_for_function(f"({focused})() === 'a0,a0'")
    came.first.click()
    page.wait_for_function(f"({focused})() === ',Newcomer'")
    page.go_back()
    page.wait_for_function(f"({focused})() === 'a0,a0'")
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    expect(second_tab.get_by_text("44 shared, 1 came, 1 left")).to_be_visible()
    second_tab.close()

    visit.button("Restore").nth(1).click()
    visit.finished()
    visit.go_to("Compare")
    expect(summary).to_be_visible()
