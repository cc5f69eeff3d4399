"""Edge lists as spreadsheets save them."""

import pytest

from core import InputError
from core.search.graph_files import open_graph


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "from,to,weight\nZürich,Bern,4.5\nBern,Genève,12\n",
        "Roads\r\n\r\nFrom,To,Distance\r\nZürich,Bern,4.5\r\n,,\r\nBern,Genève,12\r\n",
        "sep=;\nweight;source;;target;remarks\n4,5;Zürich;;Bern;new\n12;Bern;;Genève\n",
    ],
    ids=["clean", "title", "columns"],
)
def test_the_same_graph(text, encoding):
    edges = open_graph(text.encode(encoding)).edges(data="weight")
    assert list(edges) == [("Zürich", "Bern", 4.5), ("Bern", "Genève", 12)]


def test_a_bad_weight_keeps_its_line():
    with pytest.raises(InputError, match="Line 4"):
        open_graph(b"Roads\nfrom,to,cost\nA,B,1\nB,C,far\n")
