"""SDNE Explorer: `streamlit run app.py`."""

from pathlib import Path

from sdne_ui.shell.navigation import run_app

run_app(Path(__file__).parent / "pages")
