"""Users' own files, from the upload to the download."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

NAMES = ["<b>x</b>", "![x](y)", "=1+1", "007", "Zoë", *(f"node {n}" for n in range(15))]


@pytest.fixture
def files(tmp_path):
    pairs = [(NAMES[a], NAMES[(a + step) % 20]) for a in range(20) for step in (1, 2)]
    pd.DataFrame(pairs, columns=["source", "target"]).to_csv(
        tmp_path / "edges.csv", index=False, sep=";"
    )
    labels = pd.DataFrame({"id": NAMES, "label": ["<i>a</i>"] * 10 + ["![b](y)"] * 10})
    labels[::-1].to_csv(tmp_path / "labels.csv", index=False)
    return tmp_path


def download(visit, kind):
    visit.button("Download").click()
    visit.choose("File", kind)
    with visit.page.expect_download() as started:
        visit.button(f"Download {kind}").click()
    visit.page.keyboard.press("Escape")
    return started.value.path()


def test_upload_train_download_and_reopen(visit, visitors, server, files):
    page = visit.open("data").page
    visit.upload(files / "edges.csv")
    visit.upload(files / "labels.csv", nodes=True)
    expect(page.get_by_text("20 matched")).to_be_visible()
    for column in ("none", "auto"):
        visit.choose("Class column", column)
        page.wait_for_url(lambda url, column=column: ("=none" in url) == (column == "none"))
    page.reload()
    expect(page.get_by_text("20 matched")).to_be_visible()
    visit.button("Explore it").click()
    kl = visit.finished()
    expect(page.locator(".legend-item")).to_have_text(["![b](y)", "<i>a</i>"])
    visit.segment("Find").click()
    for name in NAMES[:3]:
        page.get_by_placeholder("Search in every column").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".heading b").first).to_have_text(name)
    page.mouse.move(*visit.point(0))
    expect(page.locator(".map-tip b").first).to_have_text("<b>x</b>")

    ids = pd.read_csv(download(visit, "embedding.csv"), dtype=str)["id"]
    assert sorted(ids) == sorted(name.replace("=", "'=") for name in NAMES)
    assert sorted(np.load(download(visit, "embedding.npz"))["ids"]) == sorted(NAMES)
    saved = download(visit, "run.sdne")
    page.reload()
    assert visit.finished() == kl

    stranger = visitors(server)
    stranger.page.goto(page.url)
    expect(stranger.page.get_by_text("that is not here")).to_be_visible()
    stranger.page.get_by_role("combobox", name="Graph").click()
    expect(stranger.page.get_by_role("option").first).to_have_text("World airports")

    stranger.open("data").upload(saved)
    stranger.button("Open the run").click()
    assert stranger.finished() == kl


def test_bad_files_and_pasted_links(visit, tmp_path):
    page = visit.open("data").page
    (tmp_path / "cut.sdne").write_bytes(b"PK\x03\x04" + bytes(26) + b"run.json{")
    visit.upload(tmp_path / "cut.sdne")
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    expect(visit.button("Try again")).to_have_count(0)
    visit.button("Paste links").click()
    page.get_by_label("One link a line").fill("a b\nb c\nc a\nx y")
    page.keyboard.press("Control+Enter")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["5", "4", "2", "3"])
    page.get_by_text("Largest component only").click()
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["3", "3", "1", "3"])


def give_role(page, table, column, role):
    group = page.get_by_role("group", name=table)
    group.get_by_role("button", name=f"Column {column}", exact=True).click()
    group.get_by_role("button", name=role, exact=True).click()
    expect(group.get_by_role("button", name=f"Column {column}", exact=True)).to_contain_text(role)


def test_columns_are_picked_and_named_by_clicking_them(visit, tmp_path):
    rows = "".join(f"u{n},v{n % 4},w{n % 2},{1 + n // 5}\n" for n in range(8))
    (tmp_path / "links.csv").write_text(rows)
    (tmp_path / "people.csv").write_text("".join(f"u{n},t{n % 2},k{n % 3}\n" for n in range(8)))
    page = visit.open("data").page
    counts = page.get_by_test_id("stMetricValue")
    visit.upload(tmp_path / "links.csv")
    expect(page.get_by_role("alert")).to_contain_text("Several columns could be the ends")
    give_role(page, "Links", "column 1", "source")
    give_role(page, "Links", "column 3", "target")
    expect(counts.first).to_have_text("10")

    visit.upload(tmp_path / "people.csv", nodes=True)
    give_role(page, "Node table", "column 3", "class")
    visit.button("Column column 3").last.click()
    page.get_by_label("Name of the column").fill("kind")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The classes (3) are the node attribute 'kind'.")).to_be_visible()

    give_role(page, "Links", "column 4", "part")
    visit.choose("Part", "2 (3 rows)")
    expect(counts.nth(1)).to_have_text("3")
    page.get_by_text("Why it was read so").click()
    expect(page.get_by_text("Separator: comma. This mark parts the most lines")).to_be_visible()


def test_remedies_are_buttons(visit, tmp_path):
    (tmp_path / "links.csv").write_text("from,to,weight\na,b,1\nb,c,-2\nc,d,heavy\nd,a,3\n")
    page = visit.open("data").page
    visit.upload(tmp_path / "links.csv")
    expect(page.get_by_role("alert")).to_contain_text("Line 4")
    expect(page.get_by_role("alert")).not_to_contain_text("=")
    visit.button("skip 1 such row").click()
    expect(page.locator(".notes").last).to_contain_text("Skipped 1 damaged row")
    expect(page.locator(".notes").last).not_to_contain_text("=")
    visit.button("ignore the sign of weights").click()
    expect(page.get_by_test_id("stMetricValue").nth(1)).to_have_text("3")


def test_triples_are_trained_and_completed(visit, tmp_path):
    rows = [(f"u{u}", f"m{m}", f"t{m % 3}") for u in range(12) for m in range(9)]
    pd.DataFrame(rows, columns=["user", "movie", "tag"]).to_csv(tmp_path / "tags.csv", index=False)
    page = visit.open("data").page
    visit.segment("Hypergraph: a column per type").click()
    visit.upload(tmp_path / "tags.csv")
    visit.button("Explore it").click()
    visit.finished()
    visit.segment("Predict").click()
    visit.choose("Known node 1", "user: u4")
    visit.choose("Known node 2", "movie: m4")
    expect(page.locator(".listing div").first).to_contain_text("t1")
    expect(page.locator(".listing .marked")).to_have_count(1)
    visit.segment("Contrast").click()
    expect(page.locator(".chart .legendtext")).to_have_count(6)


def test_real_hypergraph_files_give_a_result_or_an_offer(visit, shared):
    visit.open("data").segment("Hypergraph: a column per type").click()
    visit.upload(shared / "input-files/nations-train.txt")
    expect(visit.page.get_by_test_id("stMetricValue").nth(1)).to_have_text("1,592")
    visit.upload(shared / "input-files/lesmis.hif.json")
    visit.button("Use SDNE on the clique expansion").click()
    expect(visit.page.get_by_test_id("stMetricValue").nth(1)).to_have_text("254")
