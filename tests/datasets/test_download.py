import io
import shutil
import socket
import subprocess
import tarfile

import numpy as np
import pytest

from sdne_core import InputError
from sdne_core.datasets import DATASETS, data_folder, fetch, load_dataset
from sdne_core.datasets.catalogue import TERM_COUNTS
from sdne_core.datasets.newsgroups import GROUPS
from tests.downloads import file_server

EDGES = "".join(f"{i} {i + 1}\n" for i in range(20_000)).encode()
LABELS = "".join(f"{i} {i % 3}\n" for i in range(20_001)).encode()


@pytest.fixture
def files(server):
    return server.offer("wiki", "edges.txt", EDGES), server.offer("wiki", "labels.txt", LABELS)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_first_use_downloads_with_rising_progress_and_second_use_does_not(server, files):
    assert not DATASETS["wiki"].is_available()
    reports = []
    graph = load_dataset("wiki", progress=lambda *report: reports.append(report))
    done, totals = zip(*reports, strict=True)
    assert set(totals) == {len(EDGES) + len(LABELS)}
    assert list(done) == sorted(done) and len(set(done)) > 4
    assert (done[0], done[-1]) == (0, totals[0])
    assert (graph.n_edges, graph.labels.names) == (20_000, ["0", "1", "2"])
    assert DATASETS["wiki"].is_available()

    before = server.folder.stat().st_mtime_ns
    load_dataset("wiki", progress=lambda *_: pytest.fail("nothing is downloaded"))
    assert len(server.requests) == 2
    assert server.folder.stat().st_mtime_ns == before


def test_the_default_folder_is_the_cache(server, files, monkeypatch):
    monkeypatch.delenv("SDNE_DATA_DIR")
    fetch("wiki")
    assert data_folder() == server.cache
    assert names(server.cache) == ["edges.txt", "labels.txt"]


@pytest.mark.parametrize(("body", "cause"), [(None, "answered 404"), (b"<html>", "checksum")])
def test_a_failed_download_keeps_the_other_file_and_says_what_to_do(server, files, body, cause):
    server.bodies["labels.txt"] = body
    with pytest.raises(InputError, match=cause) as caught:
        fetch("wiki")
    assert files[1].url in str(caught.value) and str(files[1].path) in str(caught.value)
    assert files[0].url not in str(caught.value)
    assert names(server.folder) == ["edges.txt"]

    files[1].path.write_bytes(LABELS)
    assert load_dataset("wiki").n_nodes == 20_001


def test_a_broken_connection_leaves_nothing_and_names_every_missing_file(server, files):
    server.faults += ["cut"] * 3
    with pytest.raises(InputError, match=r"connection failed.*edges\.txt.*labels\.txt"):
        fetch("wiki")
    assert names(server.folder) == []


def test_a_download_is_tried_again_and_its_progress_stays_true(server, files):
    server.faults += [503, "cut"]
    reports = []
    fetch("wiki", lambda done, total: reports.append((len(server.requests), done)))
    assert names(server.folder) == ["edges.txt", "labels.txt"] and reports == sorted(reports)
    assert next(done for request, done in reports if request == 3) < len(EDGES) * 0.8


@pytest.mark.parametrize(
    "fault, cause, tries",
    [("silence", "timed out", 3), ("stall", "timed out", 3), (407, "proxy", 1), (403, "403", 1)],
)
def test_a_failure_names_its_cause(server, files, monkeypatch, fault, cause, tries):
    monkeypatch.setattr("sdne_core.datasets.download._TIMEOUT_SECONDS", 0.3)
    server.faults += [fault] * 3
    with pytest.raises(InputError, match=cause):
        fetch("wiki")
    assert len(server.requests) == tries


def test_a_dead_proxy_is_named(server, files, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(InputError, match=r"the proxy .*HTTPS_PROXY"):
            fetch("wiki")


def test_being_offline_is_named(server, files, monkeypatch):
    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(InputError, match="may be offline"):
        fetch("wiki")


@pytest.mark.skipif(not shutil.which("openssl"), reason="there is no openssl to make a certificate")
def test_an_unknown_certificate_is_named_and_the_remedy_works(server, tmp_path, monkeypatch):
    make = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    pem = subprocess.run(["openssl", *make.split(), "-keyout", "-"], capture_output=True).stdout
    (certificate := tmp_path / "own.pem").write_bytes(pem)
    with file_server(certificate) as secure:
        server.offer("wiki", "edges.txt", EDGES, by=secure)
        with pytest.raises(InputError, match=r"certificate is not trusted.*REQUESTS_CA_BUNDLE"):
            fetch("wiki")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
        fetch("wiki")
    assert names(server.folder) == ["edges.txt"]


def test_a_full_disk_leaves_nothing(server, files):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot be written"):
            fetch("wiki")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert names(server.folder) == []


def test_a_data_folder_that_is_a_file_is_refused(server, files):
    server.folder.write_text("mine")
    with pytest.raises(InputError, match="SDNE_DATA_DIR"):
        fetch("wiki")
    assert server.folder.read_text() == "mine"


def test_a_cancelled_download_leaves_nothing(server, files):
    def cancel(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch("wiki", cancel)
    assert names(server.folder) == []


def test_another_file_of_the_same_name_is_neither_opened_nor_overwritten(server, monkeypatch):
    file = server.offer("movielens", "train.npz", b"published")
    server.folder.mkdir()
    file.path.write_bytes(b"my own")
    monkeypatch.setattr(np, "load", lambda *_, **__: pytest.fail("opened an unchecked file"))
    with pytest.raises(InputError, match="checksum differs"):
        load_dataset("movielens")
    assert file.path.read_bytes() == b"my own" and not server.requests


def test_newsgroups_goes_through_the_fetcher_once(server, monkeypatch):
    from sklearn.datasets import _twenty_newsgroups as fetcher

    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for split, group, post in np.ndindex(2, 4, 20):
            text = f"topic{group} topic{group} word{post}".encode()
            folder = f"20news-bydate-{('train', 'test')[split]}/{(*GROUPS, 'sci.med')[group]}"
            member = tarfile.TarInfo(f"{folder}/{post}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text))
    file = server.offer("newsgroups", fetcher.ARCHIVE.filename, packed.getvalue())
    monkeypatch.setattr(
        fetcher, "ARCHIVE", fetcher.ARCHIVE._replace(url=file.url, checksum=file.sha256)
    )

    graph = load_dataset("newsgroups")
    assert graph.n_nodes == 60 and graph.labels.names == list(GROUPS)
    assert len(server.requests) == 1
    assert (names(server.folder), names(server.cache)) == ([file.name], [TERM_COUNTS])

    monkeypatch.setattr("sdne_core.datasets.newsgroups.fetch_20newsgroups", None)
    assert (load_dataset("newsgroups").adjacency != graph.adjacency).nnz == 0
    file.path.unlink()
    (server.cache / TERM_COUNTS).rename(server.folder / TERM_COUNTS)
    assert DATASETS["newsgroups"].is_available()
    assert load_dataset("newsgroups").n_edges == graph.n_edges
    (server.folder / TERM_COUNTS).write_bytes(b"PK")
    with pytest.raises(InputError, match="holds no term counts"):
        load_dataset("newsgroups")
