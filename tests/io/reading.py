"""What the readers' tests share: files made in memory, and graphs in a form that compares."""

import zipfile
from io import BytesIO

import scipy.sparse as sp

from sdne_core.io import Upload, read_graph


def upload(data, name="pasted"):
    return Upload(name, data.encode() if isinstance(data, str) else data)


def read(data, nodes=None, name="pasted", **settings):
    table = upload(nodes) if isinstance(nodes, str | bytes) else nodes
    return read_graph(upload(data, name), table, **settings)


def links(graph):
    """{(smaller id, larger id): weight}"""
    upper, ids = sp.triu(graph.adjacency).tocoo(), graph.node_ids
    cells = zip(upper.row, upper.col, upper.data.tolist(), strict=True)
    return {tuple(sorted((ids[a], ids[b]))): float(f"{weight:.6g}") for a, b, weight in cells}


def expected(text):
    """The links in "a-b b-c:2"."""
    items = (item.partition(":") for item in text.split())
    return {tuple(sorted(pair.split("-"))): float(weight or 1) for pair, _, weight in items}


def column(graph, name):
    return dict(zip(graph.node_ids, graph.nodes[name], strict=True))


def written(write, *arguments, **options):
    """The bytes that a library's writer gives, where it takes the file first."""
    file = BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return written(book.save)


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return file.getvalue()
