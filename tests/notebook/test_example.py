"""The example notebook runs in a real kernel, and the map is its own page."""

import html
import os
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from sdne_core import SDNE, InputError, load_dataset, project

ROOT = Path(__file__).parents[2]


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), os.pathsep)
    notebook = nbformat.read(ROOT / "examples/airports.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        output["data"].get("text/html", "")
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if "data" in output
    ]
    assert any(text.startswith("<iframe") for text in shown)
    assert any("similarity" in text for text in shown)


def test_the_plot_is_the_exported_map_and_is_drawn_once(tmp_path):
    model = SDNE().fit(graph := load_dataset("karate"))
    plot = model.plot(node=3)
    np.testing.assert_array_equal(plot.layout.coords, project(model.embedding_, graph=graph).coords)
    plot.save(tmp_path / "club.html")
    inline = html.unescape(re.search(r'srcdoc="([^"]*)"', plot._repr_html_())[1])
    assert inline == (tmp_path / "club.html").read_text("utf-8")
    by_degree = model.plot(colour="degree")
    assert by_degree.layout is plot.layout and by_degree.html != plot.html
    list(model.resume(epochs=30))
    assert model.plot().layout is not plot.layout
    with pytest.raises(InputError, match="no column 'nation'"):
        model.plot(colour="nation")
    with pytest.raises(InputError, match="no option 'color'"):
        model.plot(color="club")
