"""`sdne class-page`: one HTML file with working sliders, for a class with no server."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sdne_core.cli.arguments import Options
from sdne_core.cli.terminal import load_and_describe, progress_bar, say
from sdne_core.errors import InputError
from sdne_core.io.atomic import replacing
from sdne_core.jobs.class_page import ClassPage
from sdne_core.jobs.job import Lane
from sdne_core.jobs.pool import Pool
from sdne_core.jobs.requests import Load
from sdne_core.numerics.threads import core_count
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import find_method, usual_method


def write_class_page(
    source_text: str,
    out: Path,
    nodes: Path | None,
    method: str | None,
    preset: str | None,
    overwrite: bool,
    **given: Any,
) -> None:
    options = Options(given)
    source = options.source(source_text, nodes)
    settings = options.model(find_method(method) if method else usual_method(source.kind), preset)
    source = replace(
        source, kind=settings.method.graph_kind, hold_out=settings.method.scores_hyperedges
    )
    page = ClassPage(
        Load(source), settings.restarted(), options.over(MapSettings()).relevant(), source.name
    )
    options.require_all_used([settings.method.name])
    if out.exists() and not overwrite:
        raise InputError(f"{out} is there already. Add --overwrite, or change --out.")
    with replacing(out) as file:
        say(f"{len(page.runs)} runs, {page.checked_cost(load_and_describe(source))}.")
        with Pool(core_count()) as pool, progress_bar("Preparing the runs") as advance:
            jobs = pool.hold(("class page", ""), dict.fromkeys([page, *page.runs], Lane.QUICK))
            while jobs[page].active:
                pool.wait(0.2)
                advance(sum(job.done for job in jobs.values()), len(jobs))
            file.write(pool.answer("class page", page))
    say(f"Wrote {out}, {out.stat().st_size / 1e6:.1f} MB.")
