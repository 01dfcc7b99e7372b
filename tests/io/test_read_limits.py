import gzip
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.io import read_graph
from sdne_core.io.readers import limits
from sdne_core.io.tables import text
from tests.io.reading import links, read, workbook, written, zipped
from tests.io.test_read_dialects import FILES

CHAIN = "".join(f"{node} {node + 1}\n" for node in range(50))
PADDED = b"a b\n" + b" " * 100_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (" \r\n", "empty"),
        (gzip.compress(b""), "empty"),
        (bytes(range(256)), "binary"),
        (gzip.compress(CHAIN.encode())[:-20], "cut short"),
        (workbook(S=[["a", "b"]])[:-200], "cut short"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"a b")))), "several times"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"\xd0\xcf\x11\xe0", "xls"),
        (pickle.dumps({"a": "b"}), "pickle"),
        (written(np.save, np.array([{}])), "unread"),
        (written(np.save, np.full((9, 5), 0.5)), "features"),
        ('[["\\ud800", "b"]]', "damaged"),
        (written(np.savez, adj=np.eye(2), name=["\ud800", "b"]), "damaged"),
        ("<!DOCTYPE html><html></html>", "web page"),
        ("DL format=edgelist1 n=3\ndata:\na b 1\nb c 2\n", "UCINET"),
        ("dl n=3\ndata:\n", "UCINET"),
        ("{'nodes': [], 'links': []}", "printed Python"),
        ("[1, 2, 3]", "source and target"),
        ('Our graph\n{"nodes": [],\n"links": []}', "as JSON"),
        ("Our graph\n<graphml>\n</graphml>", "as GraphML"),
        ('var graph = {"nodes": []};', "JavaScript"),
        ("<network>\n<link from='a' to='b'/>\n</network>", "network"),
        ('{"name": ["a", "b"], "age": [3, 4]}', 'no "links"'),
        ('{"a": {"x": 1, "y": 2}, "b": {"x": 3, "y": 1}}', 'no "links"'),
        ('{"map": {"points": [{"id": 1}], "lines": [{"a": 1}]}}', 'no "links"'),
        ('<?xml version="1.0"?><svg/>', "svg"),
        ('<!DOCTYPE g [<!ENTITY a "b">]><graphml>&a;</graphml>', "entities"),
        ('{"name": "x"}', 'no "links"'),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not an .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_wrong_kind_of_file_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_only_local_files_are_opened(tmp_path):
    (tmp_path / "g.txt").write_text(CHAIN)
    assert read_graph(str(tmp_path / "g.txt")).n_edges == 50
    with pytest.raises(InputError, match="Only local files"):
        read_graph((tmp_path / "g.txt").as_uri())
    for path in (tmp_path, tmp_path / "absent"):
        with pytest.raises(InputError, match="Cannot open"):
            read_graph(path)


@pytest.mark.parametrize(
    "data",
    [
        PADDED,
        gzip.compress(PADDED),
        zipped({"g.txt": PADDED}),
        written(np.savez_compressed, np.eye(200)),
        written(scipy.io.savemat, {"A": np.eye(200)}, do_compression=True),
        written(pd.DataFrame({"a": [PADDED.decode()], "b": ["c"]}).to_parquet),
    ],
    ids=["plain", "gzip", "zip", "npz", "mat", "parquet"],
)
def test_the_size_limit_holds_after_unpacking(monkeypatch, data):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 50_000)
    with pytest.raises(InputError, match=r"more than 0\.05 MB"):
        read(data)


@pytest.mark.parametrize("limit", ["MAX_NODES", "MAX_EDGES", "MAX_CELLS"])
def test_counted_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 40)
    with pytest.raises(InputError, match="the limit is 40"):
        read(CHAIN)


@pytest.mark.parametrize(
    "data",
    [
        "*Vertices 90000000000\n*Edges\n1 2\n",
        "%%MatrixMarket matrix coordinate pattern general\n90000000000 90000000000 1\n1 2\n",
        written(sp.save_npz, sp.coo_array(([1], ([0], [1])), shape=(2**40, 2**40))),
        written(np.savez, train_data=[[0, 2**40, 0]]),
        written(np.savez, indptr=[0, 1, 1], indices=[2**40]),
        "graph { {%s} -- {%s} }" % ((" ".join(map(str, range(4000))),) * 2),
        '{"incidences": [' + ",".join(f'{{"edge":1,"node":{n}}}' for n in range(7000)) + "]}",
    ],
    ids=["pajek", "matrix market", "npz", "triples", "csr", "dot", "clique"],
)
def test_a_small_file_cannot_ask_for_a_huge_graph(data):
    with pytest.raises(InputError, match="the limit is"):
        read(data)


@pytest.mark.parametrize("format", FILES)
def test_every_format_keeps_to_the_node_limit(monkeypatch, format):
    monkeypatch.setattr(limits, "MAX_NODES", 3)
    with pytest.raises(InputError, match="the limit is 3"):
        read(FILES[format])


def test_one_long_line_is_refused(monkeypatch):
    with pytest.raises(InputError, match="one line of 500 cells"):
        read(",".join(map(str, range(500))))
    monkeypatch.setattr(limits, "MAX_LINE_LENGTH", 1_000)
    with pytest.raises(InputError, match="characters in one line"):
        read("ab,cd," * 1_000)


@pytest.mark.parametrize("row", ["{},{},{}", '"{}\n.",{},{}', "{} {} {}"])
def test_a_long_table_is_sniffed_from_a_sample_and_read_whole(monkeypatch, row):
    rng = np.random.default_rng(0)
    rows = "\n".join(row.format(a, b, w + 0.5) for a, b, w in rng.integers(90, size=(2_000, 3)))
    header = row.replace("\n.", "").format("from", "to", "weight")
    data = f"Our links\n\n{header}\n{rows}\n\nTotal"
    whole = read(data)
    monkeypatch.setattr(text, "BLOCK", 3_000)
    assert (links(read(data)), read(data).notes) == (links(whole), whole.notes)


def test_too_many_nodes_are_refused_before_the_end_of_the_file(monkeypatch):
    monkeypatch.setattr(text, "BLOCK", 3_000)
    monkeypatch.setattr(limits, "MAX_NODES", 1_000)
    with pytest.raises(InputError, match=r"at least 1,\d+ nodes"):
        read("".join(f"{2 * row} {2 * row + 1}\n" for row in range(10_000)))


def test_reading_an_edge_list_loads_no_heavy_library():
    script = (
        "import sys; from sdne_core.io import Upload, read_graph; read_graph(Upload('', b'a b'));"
        "print(*{'torch', 'sklearn', 'networkx', 'openpyxl', 'scipy.io'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
