"""`sdne sweep`: train over a grid of settings."""

from pathlib import Path
from typing import Any

from sdne_core.cli.arguments import Options, listed
from sdne_core.cli.terminal import print_table, progress_bar, say
from sdne_core.errors import InputError
from sdne_core.evaluation.scores import SCORES
from sdne_core.jobs.grid import best_by_validation, grid, verdict
from sdne_core.jobs.sweep import RESULTS, Sweep
from sdne_core.settings.evaluation import VALIDATION_TASKS
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SWEPT, find_preset


def run_sweep(
    source_text: str,
    out: Path,
    nodes: Path | None,
    preset: str | None,
    seeds: int,
    task: str | None,
    maps: bool,
    scheduler: str | None,
    **given: Any,
) -> None:
    axes = {name: listed(text) for name in SWEPT if (text := given.pop(name)) is not None}
    options = Options(given)
    cells = grid(options.over(find_preset(preset or "default")), axes, seeds)
    drawn = maps or bool(options.given.keys() & MapSettings.specs().keys())
    map_settings = options.over(MapSettings()).relevant() if drawn else None
    sweep = Sweep(options.source(source_text, nodes), cells, out, task, map_settings)
    if kept := len(cells) - len(sweep.pending):
        say(f"{kept} of {len(cells)} runs are done already.")
    with progress_bar("Sweeping") as advance:
        for done, (cell, outcome) in enumerate(sweep.run(scheduler), kept + 1):
            advance(done, len(cells))
            if outcome.error:
                say(f"Failed at {cell.changed_text()}: {outcome.error}")
    table = sweep.table()
    if (table["error"] != "").all():
        raise InputError(f"Every run failed. {table['error'][0]}")
    shown = [*axes, "seed", "hidden_link_map", "decoder_map", "f1", "kl", "validation", "test"]
    print_table(table[[name for name in shown if name in table]])
    if task and (best := best_by_validation(table, SWEPT)):
        print(f"{SCORES[VALIDATION_TASKS[task]].title}. {verdict(best, {k: k for k in axes})}")
    if sweep.table_is_locked:
        raise InputError(
            f"All runs are kept, but {out / RESULTS} is open in another program and lacks the "
            "latest. Close it, and repeat this command to write it."
        )
    say(f"Wrote {out / RESULTS}.")
