"""Widgets that show a value held elsewhere, and widgets derived from a setting's declaration."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from sdne_core.settings.base import Spec

OnChange = Callable[[Any], None]


def controlled(
    widget: Callable[..., Any],
    label: str,
    key: str,
    shown: Any,
    on_change: OnChange,
    **options: Any,
) -> None:
    """The widget is only overwritten when it disagrees, so a rerun never undoes a drag.

    `shown` is also its default, which is all that a widget still loading in the browser will see.
    """
    if st.session_state.get(key, shown) != shown:
        st.session_state[key] = shown
    if widget in (st.selectbox, st.radio):
        options["index"] = options["options"].index(shown)
    else:
        options["default" if widget in (st.segmented_control, st.multiselect) else "value"] = shown
    widget(label, key=key, on_change=lambda: on_change(st.session_state[key]), **options)


def attribute(
    widget: Callable[..., Any], label: str, owner: Any, name: str, key: str, **options: Any
) -> None:
    """A widget for `owner.name`."""
    controlled(
        widget, label, key, getattr(owner, name), lambda v: setattr(owner, name, v), **options
    )


def setting_control(
    spec: Spec, key: str, value: Any, on_change: OnChange, label: str = "", **options: Any
) -> None:
    shared = {"key": key, "on_change": on_change, "help": spec.help, **options}
    label = label or spec.label
    if spec.stops:
        # A link or a sweep can bring a value that lies between two stops.
        stops = sorted({*map(spec.kind, spec.stops), value})
        controlled(
            st.select_slider, label, shown=value, options=stops, format_func=_short, **shared
        )
    elif spec.kind is bool and not spec.unset:
        controlled(st.toggle, label, shown=value, **shared)
    elif spec.choices or spec.kind is bool:
        choices = [*filter(None, [spec.unset]), *(spec.choices or ("true", "false"))]
        controlled(st.selectbox, label, shown=spec.text(value), options=choices, **shared)
    else:
        controlled(st.text_input, label, shown=spec.text(value), **shared)


def _short(number: float) -> str:
    return f"{number:,g}"
