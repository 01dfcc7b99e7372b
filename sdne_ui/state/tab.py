"""One browser tab: its view, the actions that change it, and the run that it follows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from sdne_core.errors import InputError
from sdne_core.jobs.requests import Draw, Loaded
from sdne_core.settings.base import ModelSettings, NetworkSettings
from sdne_core.settings.declaration import GraphKind
from sdne_core.settings.methods import METHODS
from sdne_core.settings.reading import NODE_COLUMN_SETTINGS, NODE_TABLE_SETTINGS, ReadSettings
from sdne_ui.state.address import Address, Parameters
from sdne_ui.state.choices import DataChoice, Joined
from sdne_ui.state.results import Results
from sdne_ui.state.tracker import Hold, RunTracker, Snapshot
from sdne_ui.state.view import OPENING, Part, RunChoice, View
from sdne_ui.state.visitor import OPENED, Visitor


class TabState:
    """`problems` say what in the address or a control could not be used, until the next change.

    Playback is not part of the view: it is the tracker's, and `keep_training` is this tab's own.
    `hidden` says that the browser is showing another tab, and `heard` numbers the last slider move.
    """

    view: View
    address: Address

    def __init__(self, visitor: Visitor, hold: Hold) -> None:
        self.visitor, self.hold, self.tracker = visitor, hold, RunTracker(hold)
        self.problems: list[str] = []
        self.keep_training = self.hidden = False
        self.heard = 0

    def usual_address(self, kind: GraphKind = "graph") -> Address:
        """It opens on the file that the server was started with, or else on a dataset."""
        opened = self.visitor.graphs.get(OPENED)
        run = RunChoice.of_dataset(OPENING[kind])
        if opened and kind in ("graph", opened.source.kind):
            run = opened.opening
        opening = View(run=run, data=opened.files if opened else DataChoice())
        return Address(opening, self.visitor.find_graph)

    def visit(self, address: Address, parameters: Parameters) -> None:
        """Show what this address holds, whatever was on show before."""
        self.address, self.view = address, address.read(parameters)
        self.problems = [*filter(None, [self.visitor.opening_problem]), *address.problems]

    @property
    def draw(self) -> Draw:
        return self.visitor.request(self.view.run)

    def results(self, run: RunChoice, loaded: Loaded) -> Results:
        return Results(self.visitor.request(run), loaded, self.view.display.second_fit)

    def follow(self, loaded: Loaded, controls: bool = True, speed: float = 0) -> Snapshot:
        view, run = self.view, self.results(self.view.run, loaded)
        previous = self.results(view.previous, loaded) if view.previous else None
        untrained = view.run.settings.controls().items() if controls else ()
        named = {name: run.with_settings(settings) for name, settings in untrained}
        return self.tracker.follow(run, previous, named, speed)

    def do(self, action: Callable[[View], View]) -> None:
        self.problems = []
        try:
            self.view = action(self.view)
        except InputError as error:
            self.problems.append(str(error))

    def edit(self, part: Part, **values: Any) -> None:
        self.do(lambda view: view.edited(part, **values))

    def choose_graph(self, key: str) -> None:
        own = self.visitor.graphs.get(key)
        saved = bool(own and own.source.saved_run)
        self.do(lambda view: view.with_graph(self.visitor.find_graph(key), saved))

    def change_run(self, group: str, name: str, value: Any) -> None:
        """Set one value of the run's `settings`, `map_settings` or `generator`."""
        run = self.view.run
        # A generator's control can be heard after the graph has changed.
        if group == "generator" and not hasattr(run.generator, name):
            return

        def changed() -> Any:
            settings = run.settings
            if group != "settings":
                return replace(getattr(run, group), **{name: value})
            if (
                self.keep_training
                and isinstance(settings, NetworkSettings)
                and name in settings.adjustable
            ):
                return settings.further(self.tracker.epoch, **{name: value})
            return settings.restarted(**{name: value})

        self.do(lambda view: view.with_run(replace(run, **{group: changed()})))

    def train_further(self) -> None:
        settings = self.view.run.settings
        assert isinstance(settings, NetworkSettings)
        self.do(lambda view: view.with_settings(settings.further(self.tracker.epoch)))

    def take_file(self, slot: Literal["file", "nodes"], name: str, content: bytes) -> None:
        """A graph's file starts afresh, or else with the reading that it was last confirmed in."""

        def taken(view: View) -> View:
            key, data = self.visitor.keep_file(name, content), view.data
            if slot == "nodes":
                columns = dict.fromkeys((*NODE_TABLE_SETTINGS, *NODE_COLUMN_SETTINGS))
                return view.edited("data", nodes=key).edited("reading", **columns)
            if key == data.file:
                return view
            waiting = data.has_joined and not data.file
            if not waiting and (known := self.visitor.latest_reading(key)):
                return replace(view, data=known.files, reading=known.source.reading)
            # A node table waits for its graph, but never passes from one graph to the next.
            data = replace(DataChoice(kind=data.kind) if data.file else data, file=key)
            return replace(view, data=data, reading=ReadSettings())

        self.do(taken)

    def drop_file(self, slot: Literal["file", "nodes"]) -> None:
        data = self.view.data
        kept = replace(data, nodes="") if slot == "nodes" else DataChoice(kind=data.kind)
        self.do(lambda view: replace(view, data=kept, reading=ReadSettings()))
        for key in {*data.held()} - {*kept.held()}:
            self.visitor.remove_file(key)

    def join_file(self, slot: Joined, name: str, content: bytes) -> None:
        """Vectors join those that are there, and any other file takes its slot."""

        def joined(view: View) -> View:
            others = view.data.held(slot) if slot == "vector_files" else []
            keys = [*others, self.visitor.keep_file(name, content)]
            return view.edited("data", **{slot: ",".join(dict.fromkeys(keys))})

        self.do(joined)

    def drop_joined(self, slot: Joined, key: str) -> None:
        self.edit("data", **{slot: ",".join(k for k in self.view.data.held(slot) if k != key)})
        if key not in self.view.data.held():
            self.visitor.remove_file(key)

    def offered_settings(self, run: RunChoice) -> list[ModelSettings]:
        """For this run's graph: its own vectors, and each method if it has links to learn from."""
        own = self.visitor.graphs.get(run.graph)
        given = [settings.like(run.settings) for settings in self.visitor.vectors_of(run.graph)]
        methods = METHODS.values() if not own or own.source.has_links else ()
        return [*given, *(self.view.settings_of(method).like(run.settings) for method in methods)]
