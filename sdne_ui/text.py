"""Showing users' text as typed. Streamlit's alerts and labels would read it as Markdown."""

from collections.abc import Iterable
from html import escape
from typing import Literal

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
