from sdne_core.jobs import store, workspace
from sdne_core.jobs.requests import Load, Train
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.sdne import SDNESettings


def test_a_large_run_is_not_trained_again_after_its_controls(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_MOST_BYTES", 0)
    monkeypatch.setattr(workspace, "_SMALL_NUMBERS", 0)
    space = workspace.Workspace(store.Store(tmp_path))
    load, settings = Load(GraphSource(dataset="lesmis")), SDNESettings(epochs=2, dimension=64)
    trained = space.train(Train(load, settings))
    for control in settings.controls().values():
        assert space.run(Train(load, control)).history[-1].epoch == 0
    monkeypatch.setattr(workspace, "build_model", None)
    assert (space.run(Train(load, settings)).embedding == trained.embedding).all()
