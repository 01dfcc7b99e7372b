import pytest

from sdne_ui.shell.live import Turns


def test_one_tab_never_waits_and_a_class_takes_turns():
    turns = Turns(frames_a_second=20)
    assert [turns.wait(tick / 10) for tick in range(5)] == [0] * 5
    assert [turns.wait(1) for _ in range(4)] == pytest.approx([0, 0.05, 0.1, 0.15])
