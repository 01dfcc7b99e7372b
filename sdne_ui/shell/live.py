"""Redrawing part of a page while its jobs run, and saying what they are doing."""

import time
from collections.abc import Callable, Hashable

import streamlit as st
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx

from sdne_core.jobs.job import Job
from sdne_core.jobs.requests import Downloading
from sdne_ui.components.text import notice
from sdne_ui.shell.fragments import register_fragment
from sdne_ui.shell.navigation import write_address
from sdne_ui.shell.session import pool, urgency
from sdne_ui.state.pacing import Pacer

_pacer = Pacer()


def live(draw: Callable[[], None], poll: Callable[[], Hashable], every: float = 0.1) -> None:
    """Call `poll` and then `draw`, again and again for as long as `poll` gives something true.

    When what it gives changes, the whole page runs again. That starts and stops the browser's
    timer, and brings whatever stands outside `draw` up to date.
    """
    waiting_for, fresh = poll(), [True]

    @st.fragment(run_every=every if waiting_for else None)
    def frame() -> None:
        began, fragment = time.thread_time(), register_fragment()
        if not (fresh and fresh.pop()):
            write_address()
            if poll() != waiting_for:
                st.rerun()
        draw()
        _set_timer(fragment, every if waiting_for else None, time.thread_time() - began)

    frame()


def _set_timer(fragment: str, wanted: float | None, frame_seconds: float) -> None:
    """Slows the browser's timer for this fragment while many tabs are being redrawn.

    Waiting in the fragment would do that too, but would hold up the visitor's next click.
    """
    context = get_script_run_ctx()
    assert context
    if wanted is None:
        _pacer.forget(context.session_id, fragment)
        return
    message = ForwardMsg()
    message.auto_rerun.fragment_id = fragment
    message.auto_rerun.interval = _pacer.interval(
        context.session_id, fragment, urgency(), wanted, frame_seconds
    )
    context.enqueue(message)


def waiting_text(job: Job | None, doing: str) -> str:
    """What the job is `doing`, or else what it waits for."""
    while job and job.needs_unfinished:
        job = next((need for need in job.needs if not need.done), None)
    if job and job.state == "queued":
        if not pool().is_warm():
            return "Starting the engine…"
        if job.short_of_memory:
            return "Queued: waiting for other jobs to free their memory…"
        if job.age > 0.5:
            return "Queued: waiting for a free worker…"
    return doing


def show_failure(job: Job, key: str) -> None:
    notice(job.error, "error")
    if st.button("Try again", key=f"retry {key}"):
        pool().forget_failures()
        st.rerun()


def wait_for(job: Job, doing: str) -> bool:
    """Whether the job is done. Until then, show its progress or its error."""
    if job.done:
        return True

    def draw() -> None:
        if job.error:
            show_failure(job, doing)
        elif job.done:
            st.rerun()
        elif job.events and isinstance(event := job.events[-1], Downloading):
            text = f"Downloading: {event.done / 1e6:.1f} of {event.total / 1e6:.1f} MB"
            st.progress(min(1.0, event.done / max(event.total, 1)), text)
        else:
            st.html(
                f'<div class="waiting"><i></i><i></i><i></i><p>{waiting_text(job, doing)}</p></div>'
            )

    live(draw, lambda: job.active)
    return False
