"""What Windows, a failed install and a shared temporary folder do to the product."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdne_core import InputError, folders
from sdne_core.cli.dashboard import network_options
from sdne_core.pipeline.reproduce import quoted

ROOT = Path(__file__).parents[1]
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs a POSIX shell or its users")


def test_output_that_is_redirected_under_a_windows_code_page_keeps_its_greek():
    command = [sys.executable, "-m", "sdne_core.cli.main", "embed", "--help"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "β" in subprocess.check_output(command, env=environment, cwd=ROOT).decode()


@pytest.mark.parametrize("word", ["my edges.csv", r"C:\data\a&b.csv", "Zoë's (1).csv", ";", ""])
def test_a_command_has_the_quotes_that_windows_knows(word):
    assert quoted(word) == f'"{word}"'


@posix_only
@given(st.text("a \\'\"$`!%&;*~#\n"))
def test_a_shell_reads_a_quoted_word_back(word):
    assert subprocess.check_output(f"printf %s {quoted(word)}", shell=True, text=True) == word


def test_only_a_trusted_room_or_a_chosen_address_opens_the_server():
    def address(*arguments):
        return dict(option.split("=") for option in network_options(*arguments))["--server.address"]

    assert address(None, None, None) == address(None, "https://a.example/x", None) == "127.0.0.1"
    assert address("room.example", None, None) == "0.0.0.0"
    assert address(None, "https://a.example", "192.0.2.1") == "192.0.2.1"
    with pytest.raises(InputError, match="walk round the proxy"):
        network_options("room.example", "https://a.example", None)
    with pytest.raises(InputError, match="a whole address"):
        network_options(None, "a.example/x", None)


@posix_only
@pytest.mark.skipif(not shutil.which("make"), reason="there is no make")
@pytest.mark.parametrize("own", [False, True])
def test_a_failed_install_removes_the_venv_unless_the_user_made_it(tmp_path, own):
    for name in ("Makefile", "pyproject.toml", "requirements.txt", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    # A Python whose venv has a pip that fails.
    failing = "mkdir -p .venv/bin; printf 'touch tried; exit 1' >.venv/bin/pip; chmod +x .venv/*/*"
    if own:
        subprocess.run(failing, shell=True, cwd=tmp_path, check=True)
    make = ["make", "run", f"PYTHON=sh -c {shlex.quote(failing)} python"]
    assert subprocess.run(make, cwd=tmp_path, capture_output=True).returncode
    assert (tmp_path / "tried").exists() and (tmp_path / ".venv").exists() == own


@posix_only
@pytest.mark.parametrize("mode, trusted", [(0o700, True), (0o777, False)])
def test_with_no_home_the_cache_is_a_folder_that_nobody_else_can_write_to(
    tmp_path, monkeypatch, mode, trusted
):
    (tmp_path / "home").touch()
    monkeypatch.setattr(folders, "user_cache_path", lambda name: tmp_path / "home" / name)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(folders, "_private", folders._private.__wrapped__)
    (usual := folders.cache_folder()).chmod(mode)
    assert (folders.cache_folder() == usual) == trusted
    assert folders.cache_folder().stat().st_mode & 0o777 == 0o700
