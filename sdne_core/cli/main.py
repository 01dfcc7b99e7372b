"""The `sdne` command: its options, derived from the settings. Each command has a module.

Nothing heavy is imported until a command runs, so that --help is instant.
"""

import gc
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from sdne_core.errors import InputError, JobError
from sdne_core.machine import IMPORT_GC_THRESHOLD, process_settings
from sdne_core.settings.base import Settings, Spec, option_name
from sdne_core.settings.evaluation import VALIDATION_TASKS, EvaluationSettings
from sdne_core.settings.exports import EXPORTS
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import CONTROLS, METHODS
from sdne_core.settings.reading import ReadSettings
from sdne_core.settings.sdne import PRESETS, SWEPT, SDNESettings

Decorator = Callable[[Any], Any]
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)
_METHOD_SETTINGS = [method.settings_type for method in METHODS.values()]


def _option(name: str, spec: Spec, note: str) -> Decorator:
    """Unset by default and passed on as text, since the settings check their own values."""
    flag = option_name(name)
    text = f"{spec.help} [{note}default: {spec.text(spec.default) or 'none'}]"
    if spec.kind is bool:
        return click.option(f"{flag}/{option_name(f'no_{name}')}", name, default=None, help=text)
    metavar = "|".join(spec.choices) if 0 < len(spec.choices) < 5 else "VALUE"
    return click.option(flag, name, metavar=metavar, help=text)


def _options(*groups: type[Settings]) -> Decorator:
    owners = {method.settings_type: name for name, method in METHODS.items()}
    options: dict[str, Decorator] = {}
    for group in groups:
        for name, spec in group.specs().items():
            owner = f"{owners[group]} " if group in owners else ""
            options.setdefault(name, _option(name, spec, owner))

    def decorate(command: Any) -> Any:
        for option in reversed(options.values()):
            command = option(command)
        return command

    return decorate


_source = click.argument("source_text", metavar="SOURCE")
_nodes = click.option("--nodes", type=_FILE, help="A node table, joined by id.")
_source_or_vectors = click.argument("source_text", metavar="[SOURCE]", required=False)
_features = click.option("--features", type=_FILE, help="A matrix of node features, joined by id.")
_vectors = click.option(
    "--vectors",
    type=_FILE,
    multiple=True,
    help="An embedding made elsewhere, joined by id. It needs no graph, and can be given again.",
)
_vector_ids = click.option("--vector-ids", type=_FILE, help="The ids of vectors that have none.")
_scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler.")
_preset = click.option("--preset", type=click.Choice(list(PRESETS)), help="Named SDNE settings.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="sdne-explorer")
def sdne() -> None:
    """SDNE and DHNE network embeddings.

    `sdne` opens the dashboard, and `sdne FILE` opens it on that graph or saved run.
    SOURCE is a file or a dataset's name.
    """


@sdne.command("open")
@click.argument("file", type=_FILE, required=False)
@_nodes
@_features
@_vectors
@_vector_ids
@click.option("--port", type=click.IntRange(1, 65535), help="The port to listen on.")
@click.option("--headless", is_flag=True, help="Do not open a browser.")
@click.option(
    "--serve-as",
    metavar="HOST",
    help="Serve a trusted room under this host name or address. There is no login.",
)
@click.option(
    "--behind-proxy",
    metavar="URL",
    help="The address at which a proxy offers the dashboard, such as https://example.org/sdne.",
)
@click.option(
    "--listen",
    metavar="ADDRESS",
    help="The IP address to listen on. [default: 127.0.0.1, or all with --serve-as]",
)
@click.option("--workers", type=click.IntRange(1), help="[default: one per core, from 3 to 6]")
def open_dashboard(**options: Any) -> None:
    """Open the dashboard (the default)."""
    from sdne_core.cli.dashboard import launch

    launch(**options)


@sdne.command()
@_source_or_vectors
@click.option("--out", type=_FOLDER, required=True, help="The folder for the results.")
@_nodes
@_features
@_vectors
@_vector_ids
@click.option("--method", type=click.Choice(list(METHODS)), help="[default: sdne]")
@_preset
@click.option("--files", help=f"all, or some of: {', '.join(EXPORTS)}.")
@click.option("--overwrite", is_flag=True, help="Replace files that are there already.")
@click.option("--hold-out", is_flag=True, help="Keep a fifth of the hyperedges for testing.")
@click.option(
    "--hidden-links/--no-hidden-links",
    default=None,
    help="Score hidden links, by a second fit. [default: unless training is long]",
)
@_options(*_METHOD_SETTINGS, MapSettings, ReadSettings)
def embed(**options: Any) -> None:
    """Train, draw a map, and write the results."""
    from sdne_core.cli.embed import embed

    embed(**options)


@sdne.command("class-page")
@_source
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The HTML file."
)
@_nodes
@click.option("--method", type=click.Choice(list(METHODS)), help="[default: sdne]")
@_preset
@click.option("--overwrite", is_flag=True, help="Replace the file if it is there already.")
@_options(*_METHOD_SETTINGS, MapSettings, ReadSettings)
def class_page(**options: Any) -> None:
    """Write one HTML file with working sliders, for a class with no server."""
    from sdne_core.cli.class_page import write_class_page

    write_class_page(**options)


@sdne.command()
@click.argument("names", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every dataset.")
def fetch(names: tuple[str, ...], everything: bool) -> None:
    """Download datasets ahead of a class. With no name, list them."""
    from sdne_core.cli.fetch import fetch_datasets

    fetch_datasets(names, everything)


@sdne.command()
@_source_or_vectors
@_nodes
@_features
@_vectors
@_vector_ids
@click.option(
    "--method",
    "methods",
    help=f"all, or some of: {', '.join([*METHODS, *CONTROLS])}. [default: sdne,untrained]",
)
@_preset
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
@_scheduler
@_options(EvaluationSettings, *_METHOD_SETTINGS, ReadSettings)
def evaluate(**options: Any) -> None:
    """Score reconstruction, link prediction and classification."""
    from sdne_core.cli.evaluate import evaluate_methods

    evaluate_methods(**options)


@sdne.command(epilog=f"{', '.join(map(option_name, SWEPT))} take lists, such as 0,0.1,1.")
@_source
@click.option("--out", type=_FOLDER, required=True, help="The folder for results.csv.")
@_nodes
@_features
@_preset
@click.option("--seeds", type=click.IntRange(1), default=1, help="Seeds for each setting.")
@click.option(
    "--task",
    type=click.Choice(list(VALIDATION_TASKS)),
    help="Pick the best settings for this on a validation split, and report on a test split.",
)
@click.option("--maps", is_flag=True, help="Draw and score each run's map too.")
@_scheduler
@_options(SDNESettings, MapSettings, ReadSettings)
def sweep(**options: Any) -> None:
    """Train over a grid of settings. Run it again to resume."""
    from sdne_core.cli.sweep import run_sweep

    run_sweep(**options)


def run() -> None:
    """The `sdne` command, in a process of its own."""
    gc.set_threshold(IMPORT_GC_THRESHOLD)
    try:
        main()
    finally:
        gc.freeze()  # Or the exit would spend half a second on collections.


def main(arguments: list[str] | None = None) -> None:
    os.environ.update(process_settings() | dict(os.environ))
    for stream in (sys.stdout, sys.stderr):
        # Redirected on Windows, they would take a code page that has no β.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0] not in (*sdne.commands, "-h", "--help", "--version"):
        arguments = ["open", *arguments]
    try:
        sdne.main(arguments, "sdne", standalone_mode=False)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        _fail("Interrupted.", 130)
    except (InputError, JobError, OSError) as error:
        _fail(str(error), 1)
    except MemoryError:
        _fail("Out of memory. Try a smaller graph or dimension.", 1)


def _fail(message: str, code: int) -> None:
    click.echo(f"sdne: {' '.join(message.split())}", err=True)
    sys.exit(code)


if __name__ == "__main__":
    run()
