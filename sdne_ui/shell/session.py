"""What outlives a run of the script: the server's pool, each visitor, and each open tab."""

import gc
import os
import re
import secrets
import threading
from collections.abc import Mapping
from typing import Any

import streamlit as st
from cachetools import TTLCache

from sdne_core.cli.dashboard import WORKERS_VARIABLE
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.pool import Holder, Pool
from sdne_core.jobs.requests import Request
from sdne_ui.state.tab import TabState
from sdne_ui.state.visitor import Visitor

COOKIE = "sdne_visitor"
# Long enough for a reload or a dropped connection to find its run still going.
_GRACE_SECONDS = 10
_MOST_VISITORS, _FORGOTTEN_AFTER_SECONDS = 2_000, 24 * 3600
# At Python's 700, a class's frames cause so many collections that they take a tenth of the server.
_GC_THRESHOLD = 20_000

_visitors: TTLCache[str, Visitor] = TTLCache(_MOST_VISITORS, _FORGOTTEN_AFTER_SECONDS)
_lock = threading.Lock()


@st.cache_resource(show_spinner=False, on_release=Pool.close)
def pool() -> Pool:
    gc.set_threshold(_GC_THRESHOLD)
    return Pool(int(os.environ.get(WORKERS_VARIABLE, 0)))


def current_tab() -> TabState:
    """Its visitor is known by a random cookie, so a reload keeps uploads and a link shares none."""
    with _lock:
        if "tab" not in st.session_state:
            token = str(st.context.cookies.get(COOKIE))
            token = token if re.fullmatch("[0-9a-f]{32}", token) else secrets.token_hex(16)
            visitor = _visitors.get(token) or Visitor(token, pool().folder)
            st.session_state.tab = TabState(visitor, hold)
        tab: TabState = st.session_state.tab
        _visitors[tab.visitor.token] = tab.visitor
    return tab


class _Connection:
    def __init__(self) -> None:
        self.name, self.pool = secrets.token_hex(4), pool()
        self.holders: set[Holder] = set()

    def close(self) -> None:
        """Training is paused and not dropped, in case the connection comes back later still."""
        timer = threading.Timer(_GRACE_SECONDS, lambda: self.pool.release(list(self.holders), True))
        timer.daemon = True
        timer.start()


@st.cache_resource(show_spinner=False, scope="session", on_release=_Connection.close)
def _connection() -> _Connection:
    return _Connection()


def hold(
    purpose: str, wanted: Mapping[Any, Lane | None], pause: bool = False
) -> dict[Request, Job]:
    """This tab's jobs for one purpose. Those that it had for it before are let go."""
    connection = _connection()
    holder = (current_tab().visitor.token, f"{connection.name} {purpose}")
    connection.holders.add(holder)
    return connection.pool.hold(holder, wanted, pause)


def urgency() -> Lane:
    """The lane of the most urgent job that this tab waits for."""
    connection = _connection()
    return connection.pool.urgency(list(connection.holders))


def ask(purpose: str, request: Request, lane: Lane = Lane.LIVE, patience: float = 0.25) -> Job:
    """One job, waited for briefly, since most quick ones then need no second round trip."""
    job = hold(purpose, {request: lane})[request]
    if job.age < patience:
        job.ended.wait(patience)
    return job
