"""Keeps a fragment from running on any page but its own.

After Back or Forward, a browser that lags behind can ask for a fragment in the name of a page that
was left. Streamlit would wipe the screen and then draw into containers that are gone. It offers no
hook before that, so its handler of the browser's requests is wrapped.
"""

from weakref import WeakValueDictionary

import streamlit as st
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState

# By session: the page and the id of each fragment on show.
_on_show: WeakValueDictionary[str, set[tuple[str, str]]] = WeakValueDictionary()
_request_rerun = AppSession.request_rerun


def register_fragment() -> str:
    """Lets the running fragment run again while its page is open, and gives its id."""
    context, fragment = get_script_run_ctx(), ThreadState.get().fragment_id
    assert context and fragment
    _on_show[context.session_id] = shown = st.session_state.setdefault("fragments", set())
    shown.add((context.page_script_hash, fragment))
    return fragment


def _rerun_unless_stale(self: AppSession, client_state: ClientState | None) -> None:
    if client_state:
        page, shown = client_state.page_script_hash, _on_show.get(self.id, set())
        if not client_state.fragment_id:
            shown -= {each for each in shown.copy() if each[0] != page}
        elif (page, client_state.fragment_id) not in shown:
            return
    _request_rerun(self, client_state)


AppSession.request_rerun = _rerun_unless_stale  # type: ignore[method-assign]
