"""What a click on a column of a preview does to the reading."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from sdne_core.errors import InputError
from sdne_core.io.readers.names import find_name
from sdne_core.settings.reading import NONE, ReadSettings

LINK_ROLES = {"source": "source", "target": "target", "weight": "weight", "part": "split_column"}
HYPEREDGE_ROLES = {"nodes of one type": "columns"}
NODE_ROLES = {"id": "id_column", "class": "class_column", "name": "name_column"}
FEATURE_ROLES = {"features": "feature_columns"}
_SEVERAL = ("columns", "feature_columns")
_MAY_BE_NONE = ("weight", "class_column", "name_column")


@dataclass(frozen=True)
class ColumnRoles:
    """`roles` maps each role to its setting. `found` is `given` with what sniffing added."""

    columns: list[str]
    roles: dict[str, str]
    names_setting: str
    given: ReadSettings
    found: ReadSettings

    def holders(self, setting: str, settings: ReadSettings | None = None) -> list[int]:
        """The positions of the columns that a setting names."""
        value = getattr(settings or self.found, setting)
        if setting == "columns" and value is None and settings is None:
            return list(range(len(self.columns)))
        wanted = value if isinstance(value, tuple) else [value]
        try:
            return [find_name(self.columns, name) for name in wanted if name not in (None, NONE)]
        except InputError:
            return []

    def of(self, column: int) -> list[str]:
        return [role for role, setting in self.roles.items() if column in self.holders(setting)]

    def toggled(self, column: int, role: str) -> dict[str, Any]:
        """The settings that give a column this role in place of any other, or take it away."""
        setting = self.roles[role]
        held = self.holders(setting)
        changes: dict[str, Any]
        if setting in _SEVERAL:
            changes = {setting: self._names(sorted({column} ^ set(held)))}
        elif column in held:
            changes = {setting: NONE if setting in _MAY_BE_NONE else None}
        else:
            changes = {setting: self.columns[column]}
        for other in {self.roles[name] for name in self.of(column)} - {setting}:
            if {setting, other} == {"source", "target"}:
                changes[other] = self.columns[held[0]] if held else None
            elif other in _SEVERAL:
                changes[other] = self._names([at for at in self.holders(other) if at != column])
            elif {setting, other} != {"name_column", "feature_columns"}:
                changes[other] = NONE if other in _MAY_BE_NONE else None
        return changes | ({"split_value": None} if "split_column" in changes else {})

    def renamed(self, column: int, name: str) -> dict[str, Any]:
        """The settings that name a column, and keep the roles that it was given."""
        name = name.replace(",", " ").strip()
        earlier = getattr(self.given, self.names_setting) or ()
        names = [old for old, _ in zip_longest(earlier, range(column + 1), fillvalue="")]
        names[column] = name
        changes: dict[str, Any] = {self.names_setting: tuple(names) if any(names) else None}
        for setting in self.roles.values():
            if column in (held := self.holders(setting, self.given)):
                kept = tuple(
                    filter(None, (name if at == column else self.columns[at] for at in held))
                )
                changes[setting] = (kept if setting in _SEVERAL else name) or None
        return changes

    def _names(self, columns: list[int]) -> tuple[str, ...] | None:
        return tuple(self.columns[at] for at in columns) or None
