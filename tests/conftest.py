from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
# Browser tests for whichever process is free first, so that the two end together.
LAST = ("test_server", "test_install")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data files beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real data files in ../shared are not here")
    return folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a server, or a file's fixtures, stay in one process."""
    for item in items:
        shares = item.path.parent.name == "browser" and item.path.stem not in LAST
        item.add_marker(pytest.mark.xdist_group("browser" if shares else item.path.stem))
    items.sort(key=lambda item: item.path.stem in LAST)
