"""Clicks on a preview's columns, without a browser."""

from dataclasses import replace

from sdne_core.io import ReadSettings, Upload, preview
from sdne_ui.data.roles import LINK_ROLES, ColumnRoles

FILE = Upload("links", b"a,b,2,x\nb,c,3,y\n")


def after(given, action, *arguments):
    """The given settings after a click, and the preview that they lead to."""
    shown = preview(FILE, **given.changed_text())
    roles = ColumnRoles(shown.columns, LINK_ROLES, "column_names", given, shown.settings)
    changed = replace(given, **action(roles, *arguments))
    shown = preview(FILE, **changed.changed_text())
    assert shown.problem is None
    return changed, (shown.settings.source, shown.settings.target, shown.settings.weight)


def test_a_column_has_one_role():
    start, click = ReadSettings(), ColumnRoles.toggled
    assert after(start, click, 1, "source")[1] == ("column 2", "column 1", "column 3")
    assert after(start, click, 2, "weight")[1] == ("column 1", "column 2", "none")
    assert after(start, click, 2, "target")[1] == ("column 1", "column 3", "none")


def test_a_named_column_keeps_its_role():
    chosen, _ = after(ReadSettings(), ColumnRoles.toggled, 3, "target")
    assert after(chosen, ColumnRoles.renamed, 3, "place")[1] == ("column 1", "place", "none")
    assert after(ReadSettings(), ColumnRoles.renamed, 0, "who")[1] == (
        "who",
        "column 2",
        "column 3",
    )
