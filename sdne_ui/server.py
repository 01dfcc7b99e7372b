"""What outlives a run of the script: the server's pool, each visitor, and each open tab."""

import re
import secrets
import threading
from collections.abc import Mapping
from typing import Any

import streamlit as st
from cachetools import TTLCache

from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.pool import Holder, Pool
from sdne_core.jobs.requests import Request
from sdne_ui.visitor import Visitor

COOKIE = "sdne_visitor"
# Long enough for a reload or a dropped connection to find its run still going.
_GRACE_SECONDS = 10
_MOST_VISITORS, _FORGOTTEN_AFTER_SECONDS = 2_000, 24 * 3600

_visitors: TTLCache[str, Visitor] = TTLCache(_MOST_VISITORS, _FORGOTTEN_AFTER_SECONDS)
_lock = threading.Lock()


@st.cache_resource(show_spinner=False, on_release=Pool.close)
def pool() -> Pool:
    return Pool(warm_umap=True)


def visitor() -> Visitor:
    """Known by a random cookie, so that a reload keeps uploads and a shared link shares none."""
    with _lock:
        if "visitor" not in st.session_state:
            token = str(st.context.cookies.get(COOKIE))
            token = token if re.fullmatch("[0-9a-f]{32}", token) else secrets.token_hex(16)
            st.session_state.visitor = _visitors.get(token) or Visitor(token, pool().folder)
        found: Visitor = st.session_state.visitor
        _visitors[found.token] = found
    return found


class _Tab:
    def __init__(self) -> None:
        self.name, self.pool = secrets.token_hex(4), pool()
        self.holders: set[Holder] = set()

    def close(self) -> None:
        """Training is paused and not dropped, in case the connection comes back later still."""
        timer = threading.Timer(_GRACE_SECONDS, lambda: self.pool.release(list(self.holders), True))
        timer.daemon = True
        timer.start()


@st.cache_resource(show_spinner=False, scope="session", on_release=_Tab.close)
def _tab() -> _Tab:
    return _Tab()


def hold(purpose: str, wanted: Mapping[Any, Lane], pause: bool = False) -> dict[Request, Job]:
    """This tab's jobs for one purpose. Those it had for it before are let go."""
    tab = _tab()
    holder = (visitor().token, f"{tab.name} {purpose}")
    tab.holders.add(holder)
    return dict(zip(wanted, tab.pool.hold(holder, wanted, pause), strict=True))


def ask(purpose: str, request: Request, lane: Lane = Lane.LIVE, patience: float = 0.25) -> Job:
    """One job, waited for briefly, since most quick ones then need no second round trip."""
    job = hold(purpose, {request: lane})[request]
    if job.age < patience:
        job.ended.wait(patience)
    return job
