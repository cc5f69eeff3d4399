from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError
from core.search.graph_files import edge_table, open_graph, write_graphml
from core.search.graph_text import (
    read_estimates,
    read_graph,
    write_estimates,
    write_graph,
)

NAMES = ["A", "B", "AB", "7", "1,5", "x", "h", "cost", "New York", "東京", "القاهرة", "-", "a;b"]
NAMES += ["<b>&</b>", 'say "hi"', "A->B", "k=2", "St. John's", "0", "12"]


def described(graph):
    return set(graph), nx.to_dict_of_dicts(graph)


@pytest.mark.parametrize(
    "text",
    [
        "A B 4\nB C 2.5",
        "AB 4, BC 2.5",
        "AB4, BC2.5",
        "AB 4,\nBC 2.5",
        "A B 4,\nB-C 2.5,",
        "AB 4 BC 2.5",
        "AB - 4\nBC – 2.5",
        "AB(4), BC (2.5)",
        "(A,B,4), (B, C, 2.5)",
        "1. AB 4\n2) B C 2.5",
        "- AB 4\n• B-C = 2.5",
        "AB 4\nBC 2,5",
        "A to B 4\nB to C: 2.5",
        "AB=4; BC=2.5",
        "AB = 4, BC = 2.5",
        "A-B: 4\nB-C: 2,5",
        "A - B 4\nB – C 2.5",
        "A -> B 4\nB → C 2.5",
        "A,B,4\r\nB,C,2.5\r\n",
        "A, B, 4\nB, C, 2.5",
        "from;to;weight\nA;B;4\nB;C;2,5",
        "source,target,km\nA,B,4\nB,C,2.5",
        "A\tB\t4\nB\tC\t2.5",
        "  A B C\nA - 4 -\nB 4 - 2.5\nC - 2.5 -",
        ",A,B,C\nA,0,4,\nB,4,0,2.5\nC,,2.5,0",
        "\tA\tB\tC\nA\t\t4\t\nB\t\t\t2.5\nC\t\t\t",
    ],
)
def test_the_ways_in_which_people_write_a_graph(text):
    expected = nx.Graph([("A", "B", {"weight": 4}), ("B", "C", {"weight": 2.5})])
    assert described(read_graph(text)) == described(expected)


@pytest.mark.parametrize(
    "text",
    [
        "A 7, B 0",
        "A=7, B=0",
        "A: 7\nB: 0",
        "node,h\nA,7\nB,0",
        "A B\n7 0",
        "Node\tA\tB\nh\t7\t0",
        "h(A) = 7; h(B) = 0",
    ],
)
def test_the_ways_in_which_people_write_h(text):
    assert read_estimates(text, read_graph("AB 1")) == {"A": 7, "B": 0}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A B 1\nB C -2", "Line 2: the weight is -2"),
        ("A B 1\nB C", "Line 2: the weight is missing"),
        ("A B 1\n\nB C far", "Line 3: the weight is “far”"),
        ("A B nan", "“nan”"),
        ("A B 1e99", "from 0 to"),
        ("A B 1,000", "two ways"),
        ("A A 1", "itself"),
        ("A B 1\nB A 2", "Line 2 gives a second weight.*directed"),
        ("New York Boston 4", "commas"),
        (",A,A\nA,0,1\nA,1,0", "“A” twice"),
        (",A,B\nA,0,1\nC,1,0", "Line 3 begins with “C”"),
        (",A,B\nA,0,1\nB,?,0", "Line 3, column A"),
        ("\n".join(f"n{i} hub 1" for i in range(60)), "61 nodes"),
        ("A" * 50_000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_edges_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A 1\nQ 2", "Line 2.*“Q”"),
        ("A 1, A 2", "second value"),
        ("A -1", "negative"),
        ("A", "only"),
    ],
)
def test_bad_estimates_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_estimates(text, read_graph("AB 1"))


@settings(max_examples=150, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES), st.sampled_from([0, 1, 7, 2.5])),
        min_size=1,
        max_size=4,
    ),
    st.booleans(),
)
def test_whatever_is_written_is_read_back(edges, directed):
    graph = (nx.DiGraph if directed else nx.Graph)()
    graph.add_weighted_edges_from(edges)
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    csv = edge_table(graph).to_csv(index=False).encode()
    assert described(read_graph(write_graph(graph), directed)) == described(graph)
    assert described(open_graph(csv, directed)) == described(graph)
    assert described(open_graph(write_graphml(graph))) == described(graph)
    h = dict.fromkeys(graph, edges[0][2])
    assert read_estimates(write_estimates(h), graph) == h


@settings(max_examples=200, derandomize=True)
@given(st.text('AB1.,;:=-> \t\n"\0', max_size=24))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        read_graph(text)
    with suppress(InputError):
        read_estimates(text, nx.path_graph("AB"))


def graphml(body):
    return (
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        '<key id="w" for="edge" attr.name="weight" attr.type="double"/>\n'
        f'<graph edgedefault="undirected"><node id="A"/><node id="B"/>\n{body}</graph></graphml>'
    ).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (graphml("<edge"), "Line 4"),
        (graphml('<node id="A"/>'), "repeated"),
        (graphml('<edge source="A" target="Z"/>'), "Edge 1 names “Z”"),
        (graphml('<edge source="A" target="B"/>'), "from “A” to “B” is missing"),
        (graphml('<edge source="A" target="B"><data key="w">-1</data></edge>'), "negative"),
        (graphml('<edge source="A" target="B"><data key="w">far</data></edge>'), "far"),
        (b'<!DOCTYPE g [<!ENTITY a "b">]><graphml/>', "entities"),
        (b"", "no nodes"),
        (bytes(range(256)), "not text"),
        (b" " * 1_000_001, "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_named(content, cause):
    with pytest.raises(InputError, match=cause):
        open_graph(content)
