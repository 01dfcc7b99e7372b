"""Researchers' data on the page: their own vectors, graphs that share nodes, features and arcs."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from sdne_core import load_dataset, read_vectors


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


def test_a_notebooks_plot_works_with_no_server(visit, walks_embedding):
    plot = read_vectors(walks_embedding, load_dataset("karate")).plot(projection="pca")
    visit.page.set_content(plot._repr_html_())
    frame = visit.page.frame_locator("iframe")
    expect(frame.locator(".legend-item")).to_have_text(["Mr. Hi", "Officer"])
    frame.get_by_placeholder("Find a node").fill("33")
    expect(frame.locator(".map-matches button").first).to_have_text("33")


@pytest.fixture
def books(tmp_path):
    """Three houses of 15. In book 2 a0 joins the third house, b0 is gone and Newcomer is there."""
    random = np.random.default_rng(0)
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


def micro_f1s(page, count):
    """Of the compared runs, once each has its score."""
    lines = page.locator(".st-key-compared .caption", has_text=re.compile(r"Micro-F1 \d"))
    expect(lines).to_have_count(count)
    return [float(re.search(r"Micro-F1 (\S+)", text)[1]) for text in lines.all_inner_texts()]


def test_coras_words_links_and_both_stand_side_by_side(visit, server, shared):
    shutil.copy(shared / "datasets/cora-words.npz", server.process.environ()["SDNE_DATA_DIR"])
    page = visit.open("compare?dataset=cora-words&projection=pca").page
    expect(page.get_by_text("on average")).to_be_visible()
    visit.button("Links, features and both").click()
    links, words, both = micro_f1s(page, 3)
    titles = ["Links only", "Features only", "Both"]
    expect(page.locator(".st-key-compared .heading b")).to_have_text(titles)
    assert both > links > words > 0.6
    expect(page.locator(".node-map[data-frames]")).to_have_count(3)


@pytest.fixture
def papers(tmp_path):
    """Each paper cites earlier ones of its field, and uses that field's words."""
    random, fields = np.random.default_rng(0), ("genes", "stars", "verbs")
    arcs = [
        (f"{field} {paper}", f"{field} {cited}")
        for field in fields
        for paper in range(1, 40)
        for cited in random.permutation(paper)[:6]
    ]
    arcs += [("genes 1", "stars 1"), ("stars 2", "verbs 2")]
    pd.DataFrame(arcs, columns=["source", "target"]).to_csv(tmp_path / "cites.csv", index=False)
    ids = [f"{field} {paper}" for field in fields for paper in range(40)]
    used = random.random((120, 6)) < 0.05 + 0.8 * np.kron(np.eye(3), np.ones((40, 2)))
    words = ["cell", "protein", "orbit", "comet", "tense", "clause"]
    pd.DataFrame(used.astype(int), ids, words).to_csv(tmp_path / "words.csv", index_label="id")
    return tmp_path


def test_features_and_direction_have_controls_only_where_there_are_any(visit, papers):
    page = visit.open("?dataset=karate").page
    visit.finished()
    features, switch = visit.slider("Features"), page.get_by_text("Directed", exact=True)
    expect(visit.slider("α")).to_have_count(1)
    page.get_by_text("Advanced").click()
    expect(page.get_by_text("Epochs", exact=True)).to_be_visible()
    expect(
        page.get_by_test_id("stSidebar").get_by_text(re.compile("Features|Directed"))
    ).to_have_count(0)

    visit.open("data").upload(papers / "cites.csv")
    page.get_by_text("Node features, or your own vectors").click()
    visit.upload(papers / "words.csv", slot="feature_file")
    expect(page.get_by_text("6 features for each node")).to_be_visible()
    visit.button("Explore it").click()
    kl = visit.finished()
    expect(features).to_have_count(1)
    expect(
        page.locator(".legend-item", has_text=re.compile("orbit, comet|comet, orbit"))
    ).not_to_have_count(0)

    visit.segment("Ask").click()
    visit.segment("Add").click()
    visit.choose("Its features", "orbit")
    page.keyboard.press("Escape")
    expect(page.locator(".listing div").first).to_contain_text("stars")

    switch.click()
    visit.finished(kl)
    visit.segment("Missing links").click()
    expect(page.locator(".picks button").first).to_contain_text("→")
    visit.segment("Find").click()
    page.get_by_placeholder("Search in every column").fill("genes 39")
    page.keyboard.press("Enter")
    expect(page.locator(".listing b").first).to_have_text("Out-links (6)")
    expect(page.locator(".listing b").nth(1)).to_have_text("In-links (0)")
    page.wait_for_function(
        "document.querySelector('.node-map').map.data.focus?.ways.join() === '1,1,1,1,1,1'"
    )
    visit.go_to("Evaluate")
    expect(page.locator("button:disabled", has_text="Evaluate")).to_be_visible()
    assert float(scores_row(visit, "SDNE").last.inner_text()) > 0.8
    assert float(scores_row(visit, "Cleora").last.inner_text()) == pytest.approx(0.5, abs=0.1)
    expect(page.get_by_text("True direction by the nodes' degrees alone")).to_be_visible()
