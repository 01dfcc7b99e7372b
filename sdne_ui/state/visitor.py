"""One visitor's own things: uploaded files, the graphs read from them, and past runs."""

import json
import os
import re
import shutil
import weakref
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from sdne_core.cli.dashboard import FILE_VARIABLE, JOINED_VARIABLE, NODES_VARIABLE
from sdne_core.datasets import DATASETS
from sdne_core.errors import InputError
from sdne_core.io.atomic import replacing
from sdne_core.io.saved_runs import load_settings
from sdne_core.jobs.requests import Draw, Load, Train
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import usual_method
from sdne_core.settings.reading import ReadSettings
from sdne_core.settings.vectors import VectorSettings
from sdne_ui.state.choices import DataChoice
from sdne_ui.state.view import RunChoice

# The key of the file that `sdne FILE` names, and the start of the keys of its options' files.
OPENED = "opened"
PASTED = "pasted.txt"
MOST_UPLOADED_BYTES = 2 * 10**9
MOST_UNPINNED = 50


@dataclass(frozen=True)
class OwnFile:
    """`name` is the one under which the user knows it."""

    name: str
    path: Path


@dataclass(frozen=True)
class OwnGraph:
    """A confirmed reading, which never changes. `opening` has a saved run's own settings."""

    files: DataChoice
    source: GraphSource
    opening: RunChoice

    @property
    def part(self) -> str:
        """Such as "book 2", for one part of a file."""
        reading = self.source.reading
        return f"{reading.split_column} {reading.split_value}" if reading.split_value else ""


@dataclass
class PastRun:
    scores: dict[str, float] = field(default_factory=dict)
    name: str = ""
    pinned: bool = False


class Visitor:
    def __init__(self, token: str, parent_folder: Path) -> None:
        self.token = token
        self.files: dict[str, OwnFile] = {}
        self.graphs: dict[str, OwnGraph] = {}
        self.history: dict[RunChoice, PastRun] = {}
        self.opening_problem = ""
        self._folder = parent_folder / f"visitor-{os.urandom(12).hex()}"
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        opened = self._open_named_files()
        if opened.file or opened.vector_files:
            try:
                self.add_graph(opened, ReadSettings(), OPENED)
            except InputError as error:
                self.opening_problem = f"{self.files[opened.held()[0]].name}: {error}"

    def _open_named_files(self) -> DataChoice:
        """Those that the server was started with."""
        named: dict[str, list[str | None]] = {
            "file": [os.environ.get(FILE_VARIABLE)],
            "nodes": [os.environ.get(NODES_VARIABLE)],
        }
        named |= json.loads(os.environ.get(JOINED_VARIABLE, "{}"))
        slots = {}
        for slot, names in named.items():
            start = OPENED if slot == "file" else f"{OPENED}-{slot}"
            files = {
                f"{start}{number or ''}": OwnFile(name, Path(name).resolve())
                for number, name in enumerate(filter(None, names))
            }
            self.files |= files
            slots[slot] = ",".join(files)
        return DataChoice(**slots)

    def keep_file(self, name: str, data: bytes) -> str:
        """Store an upload, and give the key that its content and its name make."""
        key = sha256(sha256(data).digest() + name.encode(errors="replace")).hexdigest()[:16]
        if key not in self.files:
            kept = sum(file.stat().st_size for file in self._folder.glob("*/*"))
            if kept + len(data) > MOST_UPLOADED_BYTES:
                raise InputError(
                    f"Your uploads would pass {MOST_UPLOADED_BYTES / 1e9:g} GB, the most that one "
                    "visitor may keep here. Remove some, or open this file with `sdne FILE`."
                )
            safe = re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", name).strip(". ")[-60:] or "upload"
            with replacing(path := self._folder / key / safe, durable=False) as file:
                file.write(data)
            self.files[key] = OwnFile(name, path)
        return key

    def name_of(self, path: Path) -> str:
        return next(
            (file.name for file in list(self.files.values()) if file.path == path), path.name
        )

    def draft(self, files: DataChoice, reading: ReadSettings) -> GraphSource | None:
        """What these files would be read as. Nothing else sees it until `add_graph`."""

        def paths(slot: str) -> list[Path]:
            return [self.files[key].path for key in files.held(slot) if key in self.files]

        def path(slot: str) -> Path | None:
            return next(iter(paths(slot)), None)

        source = GraphSource(path=path("file"), nodes=path("nodes"), reading=reading)
        if files.kind == "hypergraph":
            source = replace(source, kind="hypergraph")
        elif files.has_joined:
            card = None if files.file else DATASETS.get(files.onto)
            source = replace(
                source,
                dataset=card.name if card else None,
                features=path("feature_file"),
                vectors=tuple(paths("vector_files")),
                vector_ids=path("vector_ids") if files.vector_files else None,
            )
        whole = source.path if files.file else source.dataset or source.vectors
        return source.as_it_is_now() if whole else None

    def add_graph(self, files: DataChoice, reading: ReadSettings, key: str = "") -> RunChoice:
        """Put a reading in the pickers, beside any other readings of the same file."""
        source = self.draft(files, reading)
        assert source
        key = key or f"upload-{sha256(f'{self.token}{source}'.encode()).hexdigest()[:8]}"
        if source.saved_run:
            settings, drawn = load_settings(source.saved_run)
            source = replace(source, kind=settings.method.graph_kind)
        else:
            settings, drawn = usual_method(source.kind).settings_type(), MapSettings()
            source = replace(source, hold_out=source.kind == "hypergraph")
        if source.vectors:
            settings = VectorSettings(vectors=source.vector_names[0])
        opening = RunChoice(graph=key, settings=settings, map_settings=drawn)
        self.graphs.pop(key, None)  # The latest stands last.
        self.graphs[key] = OwnGraph(files, source, opening)
        return opening

    def remove_graph(self, key: str) -> None:
        """With its runs, and the uploads that no other graph reads."""
        if (removed := self.graphs.pop(key, None)) is None:
            return
        self.history = {run: past for run, past in self.history.items() if run.graph != key}
        for file in removed.files.held():
            self.remove_file(file)

    def remove_file(self, key: str) -> None:
        """Unless a graph reads it. A file named on the command line always stays."""
        used = any(key in own.files.held() for own in list(self.graphs.values()))
        if key in self.files and not used and not key.startswith(OPENED):
            shutil.rmtree(self.files.pop(key).path.parent, ignore_errors=True)

    def has_graph(self, key: str) -> bool:
        return key in self.graphs or key in DATASETS

    def title(self, key: str) -> str:
        """Of an own graph: its files, and the settings that it was read with."""
        own = self.graphs[key]
        names = [own.source.name] if own.source.dataset else []
        names += [Path(self.name_of(path)).name for path in own.source.files]
        reading = own.source.reading.changed_text()
        settings = (f"{k.replace('_', ' ')} {v}" for k, v in reading.items() if "split" not in k)
        return ", ".join(filter(None, [own.part, " + ".join(names), *settings]))

    def vectors_of(self, key: str) -> list[ModelSettings]:
        """A run for each embedding that came with this graph, in its files or its saved run."""
        if (own := self.graphs.get(key)) is None:
            return []
        names = own.source.vector_names
        if (
            own.source.saved_run
            and not (saved := load_settings(own.source.saved_run)[0]).method.refits
        ):
            names.append(saved.title)
        return [VectorSettings(vectors=name) for name in dict.fromkeys(names)]

    def latest_reading(self, file: str) -> OwnGraph | None:
        return next((g for g in list(self.graphs.values())[::-1] if g.files.file == file), None)

    def find_graph(self, key: str) -> RunChoice:
        """The run that a dataset or an own graph opens on."""
        if key in self.graphs:
            return self.graphs[key].opening
        if key not in DATASETS:
            raise InputError(
                f"The link names a graph, {key!r:.60}, that is not here. An uploaded graph stays "
                "with the browser that uploaded it, until it is removed or the server stops."
            )
        return RunChoice.of_dataset(key)

    def request(self, run: RunChoice) -> Draw:
        if own := self.graphs.get(run.graph):
            source = own.source.as_it_is_now()
        else:
            kind = run.method.graph_kind
            source = GraphSource(
                dataset=run.graph, generator=run.generator, kind=kind, hold_out=kind == "hypergraph"
            )
        return Draw(Train(Load(source), run.settings), run.map_settings.relevant())

    def remember(self, run: RunChoice, scores: dict[str, float]) -> None:
        if run not in self.history:
            loose = [
                old for old, past in list(self.history.items()) if not (past.pinned or past.name)
            ]
            for old in loose[: 1 - MOST_UNPINNED]:
                self.history.pop(old, None)
        self.history.setdefault(run, PastRun()).scores.update(scores)
