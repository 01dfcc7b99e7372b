"""Showing users' text as typed. Streamlit's alerts and labels would read it as Markdown."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, Literal

import streamlit as st


def notice(text: object, kind: Literal["info", "warning", "error"] = "info") -> None:
    role = "status" if kind == "info" else "alert"
    st.html(f'<div class="notice {kind}" role="{role}">{escape(str(text))}</div>')


def caption(text: str) -> None:
    st.html(f'<div class="caption">{escape(text)}</div>')


def heading(text: str, detail: str = "", one_line: bool = False) -> None:
    style = "heading one-line" if one_line else "heading"
    st.html(f'<div class="{style}"><b>{escape(text)}</b> <span>{escape(detail)}</span></div>')


def bullets(lines: Iterable[str]) -> None:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    st.html(f'<ul class="notes">{items}</ul>')


def listing(
    title: str,
    names: Sequence[str],
    values: Sequence[str] | None = None,
    marked: Iterable[Any] | None = None,
    bars: Iterable[float] | None = None,
) -> str:
    """A short table as HTML, which shows sooner than a data grid."""
    columns = (names, values or [""] * len(names))
    styles = (
        [False] * len(names) if marked is None else marked,
        [0] * len(names) if bars is None else bars,
    )
    rows = "".join(
        f'<div class="{"marked" * bool(mark)}" style="--bar:{bar:.0%}" title="{escape(name)}">'
        f"<span>{escape(name)}</span><span>{escape(value)}</span></div>"
        for name, value, mark, bar in zip(*columns, *styles, strict=True)
    )
    return f'<div class="listing"><b>{escape(title)}</b>{rows}</div>'
