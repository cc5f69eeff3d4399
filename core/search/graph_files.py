"""Graphs in CSV and GraphML files. A node may carry an estimate, h, and a place, x and y."""

import csv
import io
import math
import re
from collections import Counter
from itertools import product
from typing import Any
from xml.etree import ElementTree

import networkx as nx
import pandas as pd

from core.encodings import encoding_of
from core.errors import InputError
from core.search.graph_text import check_size, read_cost, read_graph, read_name
from core.search.spaces import Network
from core.search.typed_lines import LONGEST_TEXT

MOST_BYTES = 1_000_000
_FORMULA_GUARD = re.compile(r"""((?:^|,)"?)'(?=[-=+@])""", re.MULTILINE)
"""The apostrophe that a saved CSV file puts before a name that a spreadsheet would calculate."""
_COLUMNS = ({"from", "source"}, {"to", "target"}, {"weight", "cost", "distance", "length", "time"})


def open_graph(content: bytes, directed: bool = False) -> Network:
    """The graph in a GraphML file, or in a CSV file that holds an edge list or a matrix.

    GraphML says for itself whether it is directed.
    """
    if len(content) > MOST_BYTES:
        raise InputError("This file is larger than 1 MB. Choose a smaller graph.")
    text = _decode(content)
    if _is_xml(text):
        graph = _read_graphml(text.strip())
    elif len(text) > LONGEST_TEXT:
        raise InputError(f"This file has over {LONGEST_TEXT:,} characters. Choose a smaller graph.")
    else:
        graph = read_graph(_named_columns(_FORMULA_GUARD.sub(r"\1", text)), directed)
    if not graph:
        raise InputError("This file has no nodes. Choose a CSV or GraphML file of a graph.")
    return graph


def edge_table(graph: Network) -> pd.DataFrame:
    """Columns from, to and weight. A node with no edges has a row to itself, with blanks."""
    edges = nx.to_pandas_edgelist(graph, "from", "to").reindex(columns=["from", "to", "weight"])
    alone = pd.DataFrame({"from": list(nx.isolates(graph))})
    return pd.concat([edges, alone], ignore_index=True) if len(alone) else edges


def write_graphml(graph: Network) -> bytes:
    file = io.BytesIO()
    nx.write_graphml_xml(graph, file)
    return file.getvalue()


def _named_columns(text: str) -> str:
    """Just the ends and the weights, if a row names them. Each line keeps its number."""
    lines = text.splitlines()
    for (top, line), mark in product(enumerate(lines[:30], 1), ",;\t"):
        names = [name.strip(' "').lower() for name in line.split(mark)]
        found = [[i for i, name in enumerate(names) if name in some] for some in _COLUMNS]
        if all(len(places) == 1 for places in found):
            kept = io.StringIO()
            rows = csv.reader(lines[top:], delimiter=mark, skipinitialspace=True)
            csv.writer(kept, "excel-tab").writerows(
                ["".join(row[i : i + 1]) for (i,) in found] for row in rows
            )
            return "\n" * top + kept.getvalue()
    return text


def _is_xml(text: str) -> bool:
    return text.lstrip().startswith(("<?xml", "<graphml", "<!"))


def _decode(content: bytes) -> str:
    encoding = encoding_of(content)
    text = content.decode(encoding, "replace") if encoding else "\0"
    if "\0" in text:
        raise InputError("This file is not text. Save the graph as CSV or GraphML.")
    return text.removeprefix("\ufeff")


def _read_graphml(text: str) -> Network:
    if "<!ENTITY" in text:
        raise InputError("This file defines XML entities. Save it again as plain GraphML.")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise InputError(
            f"Line {error.position[0]} of this file is not well-formed XML. "
            "Correct it, or save the graph again."
        ) from None
    _check_elements(root)
    try:
        found = nx.parse_graphml(text)
    except (
        nx.NetworkXError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as e:
        raise InputError(
            f"This file cannot be read as GraphML ({str(e)[:80]}). Correct it, or save it again."
        ) from None
    check_size(found)
    return _tidied(found)


def _check_elements(root: ElementTree.Element) -> None:
    """networkx would merge nodes that share an id, and invent any that an edge names."""
    ids = Counter(node.get("id") for node in root.iterfind(".//{*}node"))
    for name, times in ids.items():
        if times > 1 or name is None:
            raise InputError(
                f"A node's id, “{name or ''}”, is missing or repeated. Make it unique."
            )
    for number, edge in enumerate(root.iterfind(".//{*}edge"), 1):
        for end in (edge.get("source"), edge.get("target")):
            if end not in ids:
                raise InputError(
                    f"Edge {number} names “{end or ''}”, which is not a node. Add or correct it."
                )


def _tidied(found: Network) -> Network:
    labels = {node: str(about.get("label") or node) for node, about in found.nodes(data=True)}
    if len(set(labels.values())) < len(labels):
        labels = {node: node for node in found}
    graph: Network = nx.DiGraph() if found.is_directed() else nx.Graph()
    for number, (node, about) in enumerate(found.nodes(data=True), 1):
        name = labels[node] = read_name(labels[node], f"Node {number}")
        if name in graph:
            raise InputError(f"Two nodes are called “{name}”. Rename one of them.")
        graph.add_node(name, **_place(about))
        if "h" in about:
            graph.nodes[name]["h"] = read_cost(str(about["h"]), f"The h value of “{name}”")
    usual = found.graph.get("edge_default", {})
    for tail, head, about in found.edges(data=True):
        a, b = labels[tail], labels[head]
        values = {key.lower(): value for key, value in (usual | about).items()}
        written = next((values[key] for key in ("weight", "length", "label") if key in values), "")
        weight = read_cost(str(written), f"The weight of the edge from “{a}” to “{b}”")
        # No cheapest route uses a loop, or the dearer of two edges between the same nodes.
        if a != b and weight < graph.get_edge_data(a, b, {"weight": math.inf})["weight"]:
            graph.add_edge(a, b, weight=weight)
    return graph


def _place(about: dict[str, Any]) -> dict[str, float]:
    try:
        place = {axis: float(about[axis]) for axis in "xy"}
    except (KeyError, ValueError, TypeError):
        return {}
    return place if all(abs(value) < 1e12 for value in place.values()) else {}
