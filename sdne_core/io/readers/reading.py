"""The settings of one file as they are found, each with its evidence."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sdne_core.io.readers.problems import AmbiguousInput, FixableInput
from sdne_core.io.tables.table import Table
from sdne_core.settings.reading import NONE, ReadSettings

# A rule looks at a sample, and its docstring is the evidence when it applies. It leads to a value,
# to a question (a dict from each answer to its value), or to whatever the rule FOUND.
Rules = Mapping[Callable[..., Any], Any]
FOUND = object()
# Saying so asks for what happens anyway.
_HARMLESS = {"weight": NONE, "bipartite": False, "header": False, "node_sheet": NONE}


@dataclass
class Reading:
    """`evidence` says why each setting that was not given has its value.

    Without `sniffing` no rule is applied. `parts` are the file's sheets, packed files or matrices.
    `rows` holds the first rows, as far as reading came, and `nodes` is the node table's reading.
    """

    settings: ReadSettings
    sniffing: bool = True
    evidence: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    rows: Table | None = None
    nodes: "Reading | None" = None
    split_values: dict[str, int] = field(default_factory=dict)

    def record(self, evidence: str, **values: Any) -> None:
        """Fill in those of these settings that are still open."""
        values = {k: value for k, value in values.items() if getattr(self.settings, k) is None}
        self.settings = replace(self.settings, **values)
        self.evidence |= {name: evidence for name, value in values.items() if value is not None}

    def decide(self, name: str, rules: Rules, *sample: Any) -> Any:
        """A setting's value: as given, or by the first rule that applies, or None."""
        is_open = self.sniffing and getattr(self.settings, name) is None
        for rule, verdict in rules.items() if is_open else ():
            if found := rule(*sample):
                said = found if isinstance(found, str) and verdict is not FOUND else rule.__doc__
                if isinstance(verdict, dict):
                    raise AmbiguousInput.about(name, said or "", verdict)
                self.record(said or "", **{name: found if verdict is FOUND else verdict})
                break
        return getattr(self.settings, name)

    def refuse(self, names: Collection[str], what: str) -> None:
        """Refuse any of these settings that was given, since it would have no effect."""
        specs, given = ReadSettings.specs(), self.settings.changed_text().keys() - self.evidence
        idle = [n for n in names if n in given and getattr(self.settings, n) != _HARMLESS.get(n)]
        if idle:
            labels = " and ".join(f"“{specs[name].label}”" for name in idle)
            defaults = {name: specs[name].text(specs[name].default) for name in idle}
            raise FixableInput(f"{labels} cannot apply to {what}.", {"read it without": defaults})


def otherwise(*_: Any) -> bool:
    """Nothing in the file points to anything else."""
    return True
