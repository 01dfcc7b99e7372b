"""Uploads never change, and a reading changes a graph only when it is confirmed."""

import shlex

import pytest

from sdne_core import SDNE, InputError, load_dataset, load_run, project, save_run
from sdne_core.cli.dashboard import FILE_VARIABLE
from sdne_core.cli.main import main
from sdne_core.pipeline.reproduce import command
from sdne_ui.state import visitor as visitor_module
from sdne_ui.state.visitor import Visitor

from .conftest import Tab

TRIANGLE, SQUARE = b"a,b\nb,c\nc,a\n", b"a,b\nb,c\nc,d\nd,a\n"
COLOURS = b"id,class\na,red\nb,red\nc,blue\n"


def confirm(tab):
    key = tab.visitor.add_graph(tab.view.data, tab.view.reading).graph
    tab.choose_graph(key)
    return key


def test_a_file_of_the_same_name_in_another_tab_leaves_the_first_alone(new_tab):
    first, second = new_tab(), new_tab()
    for tab, links in ((first, TRIANGLE), (second, SQUARE)):
        tab.take_file("file", "edges.csv", links)
        confirm(tab)
    assert [len(tab.move(alpha=2).coords) for tab in (first, second)] == [3, 4]


def test_a_node_table_stays_with_its_own_graph(new_tab):
    tab = new_tab()
    tab.take_file("nodes", "colours.csv", COLOURS)
    tab.take_file("file", "triangle.csv", TRIANGLE)
    confirm(tab)
    tab.take_file("nodes", "sizes.csv", b"id,class\na,big\nb,small\nc,small\n")
    assert tab.loaded.graph.labels.names == ["blue", "red"]
    tab.take_file("file", "square.csv", SQUARE)
    assert tab.view.data.nodes == ""
    tab.take_file("file", "triangle.csv", TRIANGLE)
    assert tab.visitor.files[tab.view.data.nodes].name == "colours.csv"


def test_removing_a_graph_frees_its_files_and_nobody_elses(new_tab, visitor, tmp_path, monkeypatch):
    monkeypatch.setattr(visitor_module, "MOST_UPLOADED_BYTES", 20)
    tab = new_tab()
    tab.take_file("file", "triangle.csv", TRIANGLE)
    key, path = confirm(tab), tab.draw.train.load.source.path
    with pytest.raises(InputError, match="most that one visitor may keep"):
        visitor.keep_file("square.csv", SQUARE)
    assert Visitor("bo", tmp_path).keep_file("square.csv", SQUARE) and path.read_bytes() == TRIANGLE
    visitor.remove_graph(key)
    assert not path.exists() and not visitor.has_graph(key)
    assert visitor.keep_file("square.csv", SQUARE)


def test_a_saved_run_is_picked_as_saved_and_its_command_follows_the_sliders(
    new_tab, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    model, name = SDNE(alpha=5, epochs=3).fit(load_dataset("karate")), "a long name " * 9 + ".sdne"
    save_run(model, name, layout := project(model.embedding_, "pca"))
    tab = new_tab(dataset="lesmis", beta=2)
    tab.take_file("file", name, (tmp_path / name).read_bytes())
    confirm(tab)
    assert tab.view.run.settings == model.settings
    assert tab.settled().coords.tolist() == layout.coords.tolist()
    tab.move(alpha=1)
    draw = tab.draw
    line = command(draw.train.load.source, draw.train.settings, draw.settings, tab.visitor.name_of)
    main([*shlex.split(line)[1:], "--files", "run.sdne"])
    assert load_run("results/run.sdne").settings == tab.view.run.settings


def test_a_file_named_on_the_command_line_is_read_again_once_edited(
    instant_pool, tmp_path, monkeypatch
):
    (path := tmp_path / "mine.csv").write_bytes(TRIANGLE)
    monkeypatch.setenv(FILE_VARIABLE, str(path))
    tab = Tab(Visitor("ada", tmp_path), instant_pool.hold).open()
    assert tab.loaded.graph.n_nodes == 3
    path.write_bytes(SQUARE)
    assert tab.loaded.graph.n_nodes == 4


def test_the_history_drops_old_runs_but_never_a_compared_or_a_named_one(new_tab, visitor):
    tab = new_tab(dataset="karate")
    tab.do(lambda view: view.comparing(view.run))
    visitor.remember(first := tab.view.run, {})
    visitor.history[first].name = "mine"
    other = new_tab(dataset="karate")
    for seed in range(1, 60):
        other.change_run("settings", "random_state", seed)
        visitor.remember(other.view.run, {})
    assert len(visitor.history) == 51 and first in visitor.history and tab.view.compared == (first,)
