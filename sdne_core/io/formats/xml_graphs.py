"""GraphML, GEXF and XGMML, streamed through defusedxml. Namespaces, often wrong, are ignored."""

import re
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element

from sdne_core.errors import InputError
from sdne_core.io.formats.records import Attributes, Records
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.problems import parsing
from sdne_core.io.readers.source import Content
from sdne_core.settings.reading import FORMATS

_DIRECTED = {"true": True, "directed": True, "false": False, "undirected": False}


def read_graphml(content: Content) -> Links:
    records = Records(directed=not _declares(content, "edgedefault", "undirected"))
    names: dict[str | None, str] = {}
    for element in _elements(content, "graphml"):
        if element.tag == "key":
            name = names[element.get("id")] = element.get("attr.name") or element.get("id", "")
            _set_default(records, element.get("for", "all"), name, element)
        elif element.tag == "hyperedge":
            raise InputError("GraphML hyperedges are not read. Save them as a table or as HIF.")
        elif element.tag in ("node", "edge"):
            values: Attributes = {}
            for data in element.findall("data"):
                if not len(data):
                    values[names.get(data.get("key"), data.get("key", ""))] = data.text or ""
                elif label := data.findtext(".//NodeLabel", "").strip():  # As yEd writes names.
                    values.setdefault("label", label)
            _add(records, element, values)
    return records.links(content.reading)


def read_gexf(content: Content) -> Links:
    records = Records(directed=_declares(content, "defaultedgetype", "directed"))
    declared: dict[tuple[str, str | None], Element] = {}
    for element in _elements(content, "gexf"):
        if element.tag == "attributes":
            kind = element.get("class", "node")
            for attribute in element.findall("attribute"):
                declared[kind, (key := attribute.get("id", ""))] = attribute
                _set_default(records, kind, attribute.get("title", key), attribute)
        elif element.tag in ("node", "edge"):
            values: Attributes = {n: v for n, v in element.items() if n in ("label", "weight")}
            for item in element.iterfind("attvalues/*"):
                key, value = item.get("for", item.get("id", "")), item.get("value", "")
                about = declared.get((element.tag, key), item)
                is_list = about.get("type", "").startswith("list")
                values[about.get("title", key)] = _gexf_list(value) if is_list else value
            _add(records, element, values)
    return records.links(content.reading)


def read_xgmml(content: Content) -> Links:
    records = Records(directed=_declares(content, "directed", "1"))
    for element in _elements(content, "graph"):
        if element.tag in ("node", "edge"):
            values: Attributes = {n: v for n, v in element.items() if n in ("label", "weight")}
            for item in element.findall("att"):
                several = [part.get("value") for part in item.findall("att")]
                values[item.get("name", "")] = several or item.get("value", "")
            _add(records, element, values)
    return records.links(content.reading, label_as_id="label")


def _declares(content: Content, name: str, value: str) -> bool:
    return bool(re.search(rf"""<graph\s[^<>]*\b{name}=["']{value}["']""", content.text[:200_000]))


def _set_default(records: Records, kind: str, name: str, declaration: Element) -> None:
    for each, defaults in records.defaults.items():
        if kind in (each, "all") and (value := declaration.findtext("default")) is not None:
            defaults[name] = value


def _gexf_list(value: str) -> list[str]:
    return [part.strip(" '\"") for part in re.split("[|,;]", value.strip("[]")) if part.strip()]


def _add(records: Records, element: Element, values: Attributes) -> None:
    if element.tag == "node":
        records.add_node(element.get("id"), values)
    else:
        directed = _DIRECTED.get(element.get("directed") or element.get("type", ""))
        records.add_edge(element.get("source"), element.get("target"), values, directed)
    element.clear()


def _elements(content: Content, root: str) -> Iterator[Element]:
    """Each element once it is complete, with its tag's namespace removed."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    limits.check_cells(content.data.count(b"<"))
    # The declaration goes, since expat knows few encodings and the text is decoded already.
    text = re.sub(r"\A\s*(<\?xml\s[^>]*>)?", "", content.text, count=1)
    with parsing(FORMATS.get(root, "XML")):
        try:
            for _, element in iterparse(BytesIO(text.encode())):
                element.tag = element.tag.rpartition("}")[2]
                yield element
        except DefusedXmlException as error:
            raise InputError(
                "The file declares XML entities, which are never expanded. Remove its DOCTYPE."
            ) from error
    if element.tag != root:
        raise InputError(f"This XML file holds <{element.tag:.40}>. Save it as GraphML or GEXF.")
    if (graphs := len(element.findall("graph"))) > 1:
        raise InputError(f"The file holds {graphs} graphs. Save one graph per file.")
