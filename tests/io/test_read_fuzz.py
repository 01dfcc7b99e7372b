"""Damaged files give a sound graph or an InputError. SDNE_FUZZ_ROUNDS makes the run longer."""

import os
import random
import re
import zipfile
from contextlib import suppress
from io import BytesIO

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.io import preview, read_graph, read_hypergraph, read_vector_file
from sdne_core.settings.reading import FORMATS, NOTATIONS
from tests.io import (
    test_read_dialects,
    test_read_features,
    test_read_formats,
    test_read_hypergraphs,
    test_read_nodes,
    test_read_tables,
)
from tests.io.reading import upload, written, zipped

ROUNDS = int(os.environ.get("SDNE_FUZZ_ROUNDS", "30"))
PIECES = [
    *(bytes([byte]) for byte in b"\n\r\t ,;|:#%*\"'[]{}<>&\\-.0\x00\xff"),
    *b"null NA true [] {} 1e999 -1 99999999999999999999 \\ud800 &#0; source id \xc2\xb2".split(),
]
OVERRIDES = [
    *({"format": format} for format in FORMATS),
    *({"separator": mark} for mark in ("tab", "space", "\\", "]", "§")),
    *({name: flag} for name in ("header", "comments", "bipartite") for flag in (True, False)),
    *({name: 2} for name in ("source", "target", "weight", "sheet", "id_column", "class_column")),
    {"columns": "2,1"},
    {"damaged_rows": "skip"},
    {"split_column": 3, "split_value": 2},
    {"column_names": "a,,c"},
    {"feature_columns": "all"},
    *({"notation": notation} for notation in NOTATIONS),
    *({name: 1} for name in ("skip_rows", "skip_last_rows", "row_names", "node_id_offset")),
    *({"encoding": name} for name in ("utf-16", "gbk")),
    {"largest_component": True},
]


def samples():
    graph = nx.relabel_nodes(nx.bull_graph(), dict(enumerate("abcde")))
    nx.set_edge_attributes(graph, 2.5, "weight")
    nx.set_node_attributes(graph, dict(zip("abcde", "xyxyx", strict=True)), "group")
    matrix = nx.to_scipy_sparse_array(graph)
    tables = [*test_read_tables.SPELLINGS.values(), *test_read_nodes.SPELLINGS.values()]
    return {
        **{name: [write(graph)] for name, write in test_read_formats.WRITERS.items()},
        "tables": [table for table in tables if isinstance(table, str)],
        "packed tables": [table for table in tables if isinstance(table, bytes)],
        "lists": [
            "4 3\n0 1\n1 2\n2 3\n",
            "a b c\nb c\nc\n",
            "3 2\n1 : 7\n2 : 7 8\n",
            "1 1\n2 {}\n",
        ],
        "hyperedges": [
            test_read_hypergraphs.TAGS,
            test_read_hypergraphs.hif(["axp", "bxq"], user="ab", item="x", tag="pq"),
        ],
        **{f"dialect {n}": [text] for n, text in test_read_dialects.FILES.items()},
        "vectors": [
            file for file in test_read_features.MATRICES.values() if isinstance(file, str | bytes)
        ],
        "matrix market": [written(scipy.io.mmwrite, m) for m in (matrix, matrix.toarray())],
        "mat": [
            written(scipy.io.savemat, {"P": {"A": matrix}, "group": np.eye(5, 3), "y": range(5)}),
            written(scipy.io.savemat, {"A": matrix, "ids": np.array(list("abcde"), object)}),
        ],
        "npz": [
            *(written(sp.save_npz, matrix.asformat(kind)) for kind in ("csr", "coo", "bsr", "dia")),
            written(np.save, matrix.toarray()),
            written(np.savez, train_data=[[0, 1, 0], [1, 0, 0]], nums_type=[2, 2, 1]),
        ],
    }


def mutated(data, rng):
    if zipfile.is_zipfile(BytesIO(data)) and rng.random() < 0.9:
        # A checksum would stop the damage before it reached a parser.
        archive = zipfile.ZipFile(BytesIO(data))
        files = {name: archive.read(name) for name in archive.namelist()}
        victim = rng.choice(list(files))
        return zipped({**files, victim: mutated(files[victim], rng)})
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 3, 20, len(data)])
        piece = rng.choice([rng.choice(PIECES), b"", data[start:end] * 2, data[: end - start]])
        if rng.random() < 0.3:
            end, piece = start + 1, rng.randbytes(1)
        elif rng.random() < 0.4 and (words := list(re.finditer(rb'"\w*"|[\w.]+', data))):
            start, end = rng.choice(words).span()
        data = data[:start] + piece + data[end:]
    return data


def check(graph):
    matrix = graph.adjacency
    assert matrix.shape == (graph.n_nodes, graph.n_nodes) == (len(graph.nodes), len(graph.names))
    assert matrix.dtype == np.float32
    assert matrix.nnz and np.isfinite(matrix.data).all() and (matrix.data > 0).all()
    assert not (matrix != matrix.T).nnz and not matrix.diagonal().any()
    assert hasattr(graph, "types") or len(set(graph.node_ids)) == graph.n_nodes
    arcs = getattr(graph, "arcs", None)
    assert arcs is None or not (arcs.maximum(arcs.T) != matrix).nnz
    assert graph.labels is None or len(graph.labels.counts) == graph.n_nodes
    "".join([*graph.node_ids, *graph.names, *graph.notes]).encode()


SAMPLES = samples()


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_files(kind):
    rng = random.Random(f"{kind} {ROUNDS}")
    edges = upload("1,2\n2,3\na,b\n1,a\n")
    for _ in range(ROUNDS * (5 if kind == "tables" else 1)):
        file = upload(mutated(upload(rng.choice(SAMPLES[kind])).data, rng))
        settings = rng.choice(OVERRIDES) if rng.random() < 0.25 else {}
        with suppress(InputError):
            check(read_graph(file, **settings))
        with suppress(InputError):
            other = rng.randrange(6)
            if other == 0:
                check(read_hypergraph(file, **settings))
            elif other == 1:
                check(read_graph(edges, file, **settings))
            elif other == 2:
                check(read_hypergraph(edges, file, **settings))
            elif other == 3:
                check(read_graph(edges, features=file))
            elif other == 4:
                assert np.isfinite(read_vector_file(file).matrix).all()
            else:
                assert preview(file, **settings).sentence
