"""Graphviz DOT: nodes, edges, their attributes and clusters."""

import re
from itertools import pairwise, product

from sdne_core.errors import InputError
from sdne_core.io.formats.records import Attributes, Records
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.source import Content

_ID = r'"(?:[^"\\]|\\.)*+"|<(?:[^<>]|<[^<>]*+>)*+>|-?[\w.\x80-\U0010ffff]++'
_TOKEN = re.compile(
    rf"""(?: \s++ | [;,] | //[^\n]*+ | \#[^\n]*+ | /\*.*?\*/ )*+
    (?: (?P<open>(?i:(?:strict\s+)?(?:sub|di)?graph)\b\s*+(?P<title>{_ID})?\s*+\{{|\{{)
      | (?P<close>\}}) | (?P<link>->|--) | (?:{_ID})\s*+=\s*+(?:{_ID})
      | \[(?P<values>(?:{_ID}|[^\]"])*+)\]
      | (?P<node>{_ID})(?:\s*+:\s*+(?:{_ID}))* | (?P<stray>.) | \Z )""",
    re.VERBOSE | re.DOTALL,
)
_VALUE = re.compile(rf"({_ID})\s*+=\s*+({_ID})", re.DOTALL)


def read_dot(content: Content) -> Links:
    records, text = Records(), content.text
    # The statement so far, as groups of nodes that links join, and the same for each open brace.
    chain: list[list[str]] = []
    outer: list[tuple[list[list[str]], bool, list[str], str, Attributes]] = []
    members: list[str] = []
    defaults: Attributes = {}
    linking, keyword, cluster, graphs = False, "", "", 0

    def finish(values: Attributes) -> None:
        for sources, targets in pairwise(chain):
            limits.check_edges(len(records.directions) + len(sources) * len(targets))
            for source, target in product(sources, targets):
                records.add_edge(source, target, defaults | values)
        for node in chain[0] if len(chain) == 1 and values else ():
            records.nodes[node].update(values)
        chain.clear()

    start = re.search(r"(?im)^[ \t]*(strict\s+)?(di)?graph\b", text)
    for token in _TOKEN.finditer(text, start.start() if start else 0):
        kind = token.lastgroup
        if kind == "stray" or (kind and kind != "open" and not outer):
            line = text.count("\n", 0, token.end()) + 1
            raise InputError(f"Line {line}: this is not valid DOT. Correct it, or export it again.")
        if kind == "link":
            linking, records.directed = True, token["link"] == "->"
        elif kind == "values":
            values = {_text(k): _text(v) for k, v in _VALUE.findall(token["values"])}
            defaults, keyword = defaults | values if keyword == "edge" else defaults, ""
            finish({name: value for name, value in values.items() if value != r"\N"})
        elif not linking:
            finish({})
        if kind == "open":
            graphs += not outer
            outer.append((chain, linking, members, cluster, defaults))
            chain, linking, members, title = [], False, [], _text(token["title"] or "")
            cluster = title if title.startswith("cluster") else cluster
        elif kind == "close":
            group, (chain, linking, members, cluster, defaults) = members, outer.pop()
            members += group
            chain, linking = [*chain, list(dict.fromkeys(group))], False
        elif kind == "node" and token["node"].lower() in ("node", "edge", "graph"):
            keyword = token["node"].lower()
        elif kind == "node":
            members.append(node := _text(token["node"]))
            records.nodes.setdefault(node, {}).update({"cluster": cluster} if cluster else {})
            chain.append([node])
            linking = False
    if outer or graphs != 1:
        raise InputError("The DOT file is cut short, or holds several graphs. Save it again.")
    return records.links(content.reading)


def _text(token: str) -> str:
    return token[1:-1].replace('\\"', '"').replace("\\\n", "") if token[:1] in '"<' else token
