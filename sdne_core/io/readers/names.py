"""What the name of a column or an attribute says about its role."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain

from sdne_core.errors import InputError
from sdne_core.io.readers.problems import listed


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Each list runs from the surest name to the least sure.
END_PAIRS = tuple(
    tuple(pair.split("/"))
    for pair in words(
        "source/target from/to src/dst src/dest src/tgt src/trg source/destination source/dest "
        "origin/destination origin/dest head/tail subject/object sender/receiver sender/recipient "
        "ego/alter parent/child citing/cited follower/followee follower/followed bait/prey "
        "start/end quelle/ziel von/nach source/cible origen/destino origem/destino fuente/destino "
        "u/v i/j"
    )
)
WEIGHT_NAMES = words(
    "weight weights edgeweight linkweight gewicht poids peso combinedscore strength value "
    "cooccurrence cooccurrences count counts frequency freq score similarity rating confidence "
    "intensity amount sign w wt n"
)
ID_NAMES = words("id nodeid node nodes vertex vertexid identifier key sharedname name index")
DISPLAY_NAMES = words("displayname name label fullname title nodename nodelabel preferredname")
CLASS_NAMES = words(
    "class classes category categories gt groundtruth label labels group groups community "
    "modularityclass cluster club target module block partition party faction genre genres tags "
    "nodelabels department topic subject type kind value"
)
DRAWING_NAMES = words("r g b a x y z size color colour shape fill width height pos selected")
INDEX_NAMES = ("", *words("unnamed0 index id x x1 row no nr edge edgeid rowid"))
ITEM_NAMES = words("item movie product book song track artist business tag event paper group")
TIME_NAMES = words("time timestamp date datetime year month day")
_OTHER_NAMES = words(
    "user person people author actor character gene protein friend member student city country "
    "word relation predicate interaction drug disease account page"
)
_TOTAL = re.compile(r"(?i)((grand|sub) ?)?(totals?|sum|summe|gesamt|totale|totaal)\b.{0,20}")
_KNOWN = {*chain(*END_PAIRS, WEIGHT_NAMES, ID_NAMES, DISPLAY_NAMES, CLASS_NAMES, ITEM_NAMES)}
_KNOWN |= {*TIME_NAMES, *_OTHER_NAMES}


def plain(name: str) -> str:
    """A name without case, punctuation or a bracketed unit: "Edge_Weight (kg)" is "edgeweight"."""
    return re.sub(r"\([^()]*\)|[\W_]", "", name[:200].lower())


def stem(name: str) -> str:
    """A plain name without the words that only say that it holds ids: "FromNodeId" is "from"."""
    return re.sub(r"(?<=.)(node|vertex)?(id|name|label|index)?$|^(node|id)(?=...)", "", plain(name))


def is_column_name(text: str) -> bool:
    """Whether a cell is a word that heads columns far more often than it names a node."""
    return len(stem(text)) > 1 and not _KNOWN.isdisjoint([stem(text), plain(text)])


def is_total(text: str) -> bool:
    return _TOTAL.fullmatch(text) is not None


def loose(node: str) -> str:
    """A row or column name without what Excel, macOS or R's read.csv may change in it."""
    folded = unicodedata.normalize("NFKC", node).casefold()
    return re.sub(r"\W", ".", re.sub(r"^x(?=[\W\d])", "", folded))


def is_placeholder(name: str) -> bool:
    """Whether pandas, R or Excel made the name up: 0, V1, X2, Column3."""
    return re.fullmatch(r"((v|x|col|column|unnamed)?\d+)?", plain(name)) is not None


def first_named(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """The position of the name that stands earliest in `wanted`."""
    plains = [plain(name) for name in names]
    return next((plains.index(name) for name in wanted if name in plains), None)


def weight_column(names: Sequence[str]) -> int | None:
    exact = first_named(names, WEIGHT_NAMES)
    within = next((at for at, name in enumerate(names) if "weight" in plain(name)), None)
    return within if exact is None else exact


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns whose names are a known pair, such as Source and Target."""
    for spellings in ([plain(name) for name in names], [stem(name) for name in names]):
        for source, target in END_PAIRS:
            if source in spellings and target in spellings:
                return spellings.index(source), spellings.index(target)
    return None


def numbered_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The first columns named like node1 and node2, or gene_a and gene_b."""
    at = {plain(name): column for column, name in reversed(list(enumerate(names)))}
    for name, column in reversed(at.items()):
        for first, second in ("12", "ab"):
            twin = name[:-1] + second
            if len(name) > 1 and name.endswith(first) and twin in at:
                return column, at[twin]
    return None


def paired_ends(names: Sequence[str]) -> tuple[int, int] | None:
    return named_ends(names) or numbered_ends(names)


def find_name(names: Sequence[str], wanted: str, what: str = "column") -> int:
    """The position of what the user asked for, by name or else by number."""
    if wanted in names:
        return names.index(wanted)
    folded = [name.strip().casefold() for name in names]
    if wanted.strip().casefold() in folded:
        return folded.index(wanted.strip().casefold())
    if re.fullmatch(r"[0-9]{1,9}", wanted) and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise InputError(f"There is no {what} {wanted!r:.60}. Choose from: {listed(names) or 'none'}.")


def distinct_names(names: Sequence[str]) -> list[str]:
    """Column names, with "column 3" in place of an empty or repeated one."""
    found: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        while not name or name in found:
            name = f"{name} column {number}".strip()
        found[name] = None
    return list(found)
