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
from tests.io.reading import read, workbook, written, zipped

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
        ("digraph G { a -> b }", "DOT"),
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
        '{"incidences": [' + ",".join(f'{{"edge":1,"node":{n}}}' for n in range(7000)) + "]}",
    ],
    ids=["pajek", "matrix market", "npz", "triples", "clique"],
)
def test_a_small_file_cannot_ask_for_a_huge_graph(data):
    with pytest.raises(InputError, match="the limit is"):
        read(data)


def test_reading_an_edge_list_loads_no_heavy_library():
    script = (
        "import sys; from sdne_core.io import Upload, read_graph; read_graph(Upload('', b'a b'));"
        "print(*{'torch', 'sklearn', 'networkx', 'openpyxl', 'scipy.io'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
