"""What a request will take, for the pool to judge before it starts."""

from contextlib import suppress

from sdne_core.errors import InputError
from sdne_core.io.saved_runs import load_settings
from sdne_core.jobs.requests import Draw, Load, Request, Train
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import Cost, map_cost, usable_memory
from sdne_core.settings.maps import MapSettings

GraphSize = tuple[int, int]
"""Nodes and links."""

_BYTES_PER_FILE_BYTE = 20
_LONGEST_HOURS = 12


def memory_needed(request: Request, size: GraphSize | None) -> float:
    """Enough for the largest model or map that the request names."""
    if isinstance(request, Load) and request.source.path:
        with suppress(OSError):
            return _BYTES_PER_FILE_BYTE * request.source.path.stat().st_size
    if size is None:
        return 0
    needs = [cost.bytes for cost in _own_costs(request, size)]
    if not isinstance(request, Draw):  # A map takes only the vectors of its run.
        needs += [memory_needed(need, size) for need in request.needs if not isinstance(need, Load)]
    return max(needs, default=0)


def too_long(request: Request, size: GraphSize | None) -> InputError | None:
    """The refusal of a job that nobody would keep a tab open for."""
    if size is None or not (costs := _own_costs(request, size)):
        return None
    cost = max(costs, key=lambda cost: cost.seconds)
    # A job that cannot fit has a refusal of its own, which says what would.
    if cost.seconds <= _LONGEST_HOURS * 3600 or cost.bytes > usable_memory() or _is_saved(request):
        return None
    return InputError(
        f"This would take {cost}, and the page takes on runs of up to {_LONGEST_HOURS} hours. "
        "Train for less long, lower the dimension, or run it with `sdne embed`."
    )


def _own_costs(request: Request, size: GraphSize) -> list[Cost]:
    values = vars(request).values()
    models = [value for value in values if isinstance(value, ModelSettings)]
    drawn = [request.train.settings] if isinstance(request, Draw) else models
    dimension = drawn[0].fixed_dimension if drawn else None
    maps = [map_cost(each, size[0], dimension) for each in values if isinstance(each, MapSettings)]
    return [model.cost(*size) for model in models] + maps


def _is_saved(request: Request) -> bool:
    if isinstance(request, Train) and (path := request.load.source.saved_run):
        with suppress(InputError):
            return load_settings(path)[0] == request.settings
    return False
