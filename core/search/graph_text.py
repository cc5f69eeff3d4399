"""Graphs as people type them: a list of edges or a distance matrix, and a list of h values."""

import math
import re
from collections.abc import Iterator, Mapping

import networkx as nx

from core.errors import InputError
from core.search.spaces import HEAVIEST, Network
from core.search.typed_lines import Line, split_lines, two_names, without_heading, without_joins

MOST_NODES, MOST_EDGES, LONGEST_NAME = 60, 300, 30

_NO_EDGE = {"", "-", "–", "—", "−", ".", "x", "∞", "inf", "0"}
_EXAMPLE = "Write two nodes and a weight, such as A B 4, with commas if names have spaces."


def read_graph(text: str, directed: bool = False) -> Network:
    """The graph in an edge list or a distance matrix. A name alone is a node with no edges.

    >>> list(read_graph("AB 3, B-C 2.5").edges(data="weight"))
    [('A', 'B', 3.0), ('B', 'C', 2.5)]
    """
    lines = list(split_lines(text))
    graph: Network = nx.DiGraph() if directed else nx.Graph()
    edges = _matrix_edges if _is_matrix(lines) else _listed_edges
    for where, tail, head, written in edges(lines, graph):
        weight = read_cost(written, f"{where}: the weight")
        if tail == head:
            raise InputError(f"{where} joins “{tail}” to itself. Remove that edge.")
        if graph.has_edge(tail, head) and graph[tail][head]["weight"] != weight:
            raise InputError(
                f"{where} gives a second weight for the edge from “{tail}” to “{head}”. Keep one"
                + (" of them." if directed else ", or make the graph directed.")
            )
        graph.add_edge(tail, head, weight=weight)
    check_size(graph)
    return graph


def read_estimates(text: str, graph: Network) -> dict[str, float]:
    """The h values in a list such as "A 7, B 3", or in a row under a row of names."""
    estimates: dict[str, float] = {}
    for number, cells in without_heading(_turned(list(split_lines(text)), graph)):
        *words, value = without_joins(re.split("[=:]", cells[0]) if len(cells) == 1 else cells)
        name = " ".join(" ".join(words).split())
        name = name if name in graph else re.sub(r"^h\((.+)\)$", r"\1", name)
        where = f"Line {number} of the h values"
        if not name:
            raise InputError(f"{where} has only “{value[:30]}”. Write a node and its h, as in A 7.")
        if name not in graph:
            raise InputError(f"{where} names “{name[:30]}”, which is not a node. Check the name.")
        if name in estimates:
            raise InputError(f"{where} gives “{name}” a second value. Keep one of them.")
        estimates[name] = read_cost(value, f"{where}: h")
    return estimates


def weighted_edges(graph: Network) -> list[tuple[str, str, float]]:
    return [(tail, head, about["weight"]) for tail, head, about in graph.edges(data=True)]


def write_graph(graph: Network) -> str:
    """The edge list that `read_graph` reads."""
    edges = [_line(a, b, number=weight) for a, b, weight in weighted_edges(graph)]
    alone = [_line(name) + "," * (len(name) > 1) for name in nx.isolates(graph)]
    return "\n".join(edges + alone)


def write_estimates(estimates: Mapping[str, float]) -> str:
    """The list that `read_estimates` reads."""
    lines = [_line(name, number=h) for name, h in estimates.items()]
    return ("\n" if any('"' in line for line in lines) else ", ").join(lines)


def read_cost(text: str, what: str) -> float:
    """A weight or an h value, written with a decimal point or a decimal comma."""
    text = text.strip()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
        raise InputError(
            f"{what} is “{text}”, which can be read in two ways. "
            "Leave out the comma, or write a decimal point."
        )
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    if value < 0:
        raise InputError(f"{what} is {text[:30]}. Give 0 or more, as no cost may be negative.")
    if not value <= HEAVIEST:
        found = f"“{text[:30]}”" if text else "missing"
        raise InputError(f"{what} is {found}. Give a number from 0 to {HEAVIEST:,}.")
    return abs(value)


def read_name(text: str, where: str) -> str:
    """A node's name, with its spaces tidied."""
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME or re.search(
        r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", name
    ):
        raise InputError(
            f"{where} has a name that is blank, too long or not text. "
            f"Give each node a name of 1 to {LONGEST_NAME} characters."
        )
    return name


def check_size(graph: Network) -> None:
    if len(graph) > MOST_NODES or graph.number_of_edges() > MOST_EDGES:
        raise InputError(
            f"This graph has {len(graph):,} nodes and {graph.number_of_edges():,} edges. "
            f"Use at most {MOST_NODES} nodes and {MOST_EDGES} edges."
        )


def _line(*names: str, number: float | None = None) -> str:
    last = [] if number is None else [f"{number:.15g}"]
    if all(re.fullmatch(r"\w+", name) for name in names):
        return " ".join([*names, *last])
    return ", ".join(['"' + name.replace('"', '""') + '"' for name in names] + last)


def _turned(lines: list[Line], graph: Network) -> list[Line]:
    """A row of names above a row of values, as a line for each name. Either may have a label."""
    if len(lines) != 2:
        return lines
    (_, names), (number, values) = lines
    names = names[names[0] not in graph :]
    if not all(name in graph for name in names) or len(values) - len(names) not in (0, 1):
        return lines
    if len(names) < 2 or (len(values) == 2 and values[0] in graph):
        return lines
    return [(number, [*pair]) for pair in zip(names, values[-len(names) :], strict=True)]


def _listed_edges(lines: list[Line], graph: Network) -> Iterator[tuple[str, str, str, str]]:
    alone = []
    for number, cells in without_heading(lines):
        where = f"Line {number}"
        if not any(cells[1:]) and not re.search(r"[=:]\d", cells[0] * (len(cells) == 1)):
            graph.add_node(read_name(cells[0], where))
            alone += [(where, cells[0])] * (len(cells) == 1)
            continue
        while len(cells) > 3 and not cells[-1]:
            cells = cells[:-1]
        cells = re.split("[=:]", cells[0]) if len(cells) == 1 else cells
        if len(cells) > 3 or (len(cells) == 3 and cells[1] == "=" and two_names(cells[0])):
            cells = without_joins(cells)
        if len(cells) == 2:
            cells = [*two_names(cells[0]), cells[1]] if two_names(cells[0]) else [*cells, ""]
        if len(cells) != 3:
            raise InputError(f"{where} has {len(cells)} parts, not 3. {_EXAMPLE}")
        yield where, read_name(cells[0], where), read_name(cells[1], where), cells[2]
    for where, name in alone:
        if len(ends := two_names(name)) == 2 and all(end in graph for end in ends):
            raise InputError(f"{where}: the weight is missing. {_EXAMPLE}")


def _is_matrix(lines: list[Line]) -> bool:
    """A matrix has names along its top, and then rows that each begin with one of them."""
    if len(lines) < 2:
        return False
    top, first = lines[0][1], lines[1][1]
    if not top[0]:
        return len(top) > 2 and first[0] == top[1]
    numbered = re.fullmatch(r"[-−\d.,]+", top[-1]) and top[-1] != lines[-1][1][0]
    names = top[len(first) == len(top) :]
    diagonal = len(first) > 2 and first[1].lower() in _NO_EDGE
    return diagonal and not numbered and len(names) > 1 and first[0] == names[0]


def _matrix_edges(lines: list[Line], graph: Network) -> Iterator[tuple[str, str, str, str]]:
    (top_line, top), *rows = lines
    has_corner = not top[0] or len(top) == len(rows[0][1])
    names = [read_name(name, f"Line {top_line}") for name in top[has_corner:]]
    for name in names:
        if name in graph:
            raise InputError(f"Line {top_line} names “{name}” twice. Give each node one column.")
        graph.add_node(name)
    seen = set()
    for number, (written, *cells) in rows:
        name = read_name(written, f"Line {number}")
        if name not in graph or name in seen:
            fault = "a second time" if name in seen else "which is not in the top row"
            raise InputError(
                f"Line {number} begins with “{name}”, {fault}. Give each node one row."
            )
        if len(cells) != len(names):
            raise InputError(
                f"Line {number} has {len(cells)} values for {len(names)} nodes. "
                "Give one for each, with a dash where there is no edge."
            )
        seen.add(name)
        for head, cell in zip(names, cells, strict=True):
            if cell.lower() not in _NO_EDGE and not re.fullmatch(r"0[.,]0*", cell):
                yield f"Line {number}, column {head}", name, head, cell
