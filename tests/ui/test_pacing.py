import pytest

from sdne_core.jobs.job import Lane
from sdne_ui.state.pacing import Pacer


def test_a_tab_on_its_own_is_never_slowed():
    pacer = Pacer()
    assert pacer.interval("ada", "sliders", Lane.LIVE, 0.5, frame_seconds=1) == 0.5
    assert pacer.interval("ada", "map", Lane.LIVE, 0.1, frame_seconds=1) == 0.1


def test_a_class_shares_a_tenth_of_a_core_and_does_not_delay_a_new_run():
    now = [0]
    pacer = Pacer(lambda: now[0])
    *_, last = (pacer.interval(tab, "map", Lane.QUICK, 0.1, 0.008) for tab in range(30))
    assert 30 * 0.008 / last == pytest.approx(0.1)
    assert pacer.interval(7, "map", Lane.LIVE, 0.1, 0.008) == 0.1
    now[0] += 10
    assert pacer.interval(7, "map", Lane.QUICK, 0.1, 0.008) == 0.1
