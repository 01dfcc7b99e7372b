"""Widgets that show a value held elsewhere, and widgets derived from a setting's declaration."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from zlib import crc32

import streamlit as st

from sdne_core.figures.sliders import stops_of
from sdne_core.settings.base import Spec

V = TypeVar("V")
OnChange = Callable[[Any], object]


def controlled(
    widget: Callable[..., Any],
    label: str,
    key: str,
    shown: Any,
    on_change: OnChange,
    **options: Any,
) -> None:
    """A widget that disagrees with `shown`, as after Back, gives way to a new one.

    If it were overwritten, a message that was already on its way would look like a change by the
    user. So a widget that has given way is not heard any more. Only the widget that the user has
    just changed is corrected in place, to keep its focus.
    """
    state = st.session_state
    renewals = state.setdefault("renewed widgets", Counter())
    own = f"{key}-{renewals[key]}"
    just_changed = state.get("changed widget") == own and state.pop("changed widget")
    # The browser may still hold a widget that Streamlit forgot when the page changed.
    last_shown = state.setdefault("last shown", {})
    held, last_shown[key] = state.get(own, last_shown.get(key, shown)), shown
    if held != shown:
        if just_changed:
            state[own] = shown
        else:
            renewals[key] += 1
            own = f"{key}-{renewals[key]}"
    if widget in (st.selectbox, st.radio):
        options["index"] = None if shown is None else options["options"].index(shown)
    else:
        options["default" if widget in (st.segmented_control, st.multiselect) else "value"] = shown

    def changed() -> None:
        if own == f"{key}-{renewals[key]}":
            state["changed widget"] = own
            on_change(state[own])

    widget(label, key=own, on_change=changed, **options)


def choice(
    widget: Callable[..., Any],
    label: str,
    key: str,
    titles: Mapping[V, str],
    shown: V | list[V] | None,
    on_change: OnChange,
    **options: Any,
) -> None:
    """A choice among the keys of `titles`.

    The browser answers with a title. So titles are made distinct, and other titles make another
    widget: an answer is then always read against the titles that the user saw.
    """
    seen: Counter[str] = Counter()
    values: dict[str, V] = {}
    for value, title in titles.items():
        seen[title] += 1
        values[title if seen[title] == 1 else f"{title} ({seen[title]})"] = value
    named = {value: title for title, value in values.items()}

    def chosen(answer: Any) -> None:
        if isinstance(answer, list | tuple):
            on_change([values[title] for title in answer if title in values])
        elif answer in values:
            on_change(values[answer])

    now = [named[each] for each in shown] if isinstance(shown, list) else named.get(shown)  # type: ignore[arg-type]
    if widget == st.select_slider and isinstance(now, list):
        now = tuple(now)  # type: ignore[assignment]
    key = f"{key}-{crc32(repr(values).encode(errors='replace'))}"
    controlled(widget, label, key, now, chosen, options=list(values), **options)


def segments(
    label: str, key: str, titles: Mapping[V, str], shown: V, on_change: OnChange, **options: Any
) -> None:
    """A row of buttons, one of which is always on. The titles are ours, and read as Markdown."""
    options = {"required": True, "label_visibility": "collapsed"} | options
    choice(st.segmented_control, label, key, titles, shown, on_change, **options)


def setting_control(
    spec: Spec, key: str, value: Any, on_change: OnChange, label: str = "", **options: Any
) -> None:
    shared = {"key": key, "on_change": on_change, "help": spec.help or None, **options}
    label = label or spec.label
    if spec.stops:
        choice(st.select_slider, label, titles=stops_of(spec, value), shown=value, **shared)
    elif spec.kind is bool and not spec.unset:
        controlled(st.toggle, label, shown=value, **shared)
    elif spec.choices or spec.kind is bool:
        choices = [*filter(None, [spec.unset]), *(spec.choices or ("true", "false"))]
        controlled(st.selectbox, label, shown=spec.text(value), options=choices, **shared)
    else:
        controlled(st.text_input, label, shown=spec.text(value), **shared)
