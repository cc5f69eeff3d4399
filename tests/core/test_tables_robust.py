"""Any dialect round-trips; anything else is a table or an InputError; limits hold."""

import csv
import io
import random
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.tables import limits, read_table, to_csv

FILES = Path(__file__).parent / "files"
WORDS = ["Ada", "NA", "a, b", "x;y", 'say "hi"', "two\nlines", "Zoë", "it's", "a|b", "New York"]


@pytest.mark.parametrize("seed", range(100))
def test_round_trip_over_dialects(seed):
    pick, rng = random.Random(seed).choice, np.random.default_rng(seed)
    size = pick([3, 8, 40, 300])
    columns = {
        "real": rng.integers(-(10**6), 10**6, size) + 0.25,
        "whole": rng.integers(-50, 50, size),
        "word": ["Ada", *rng.choice(WORDS[: pick([1, 2, 10])], size - 1)],
        "tiny": rng.normal(size=size) * 1e-7,
    }
    names = rng.permutation(list(columns))[: pick([2, 3, 4])]
    frame = pd.DataFrame({str(name): columns[name] for name in names})
    decimal, file = pick(".,"), io.StringIO()
    writer = csv.writer(
        file,
        delimiter=pick(",;\t| "),
        quoting=pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        lineterminator=pick(["\n", "\r\n"]),
    )
    writer.writerows([*pick([[], [["Results"], []]]), frame.columns])
    writer.writerows(
        [str(cell).replace(".", decimal) for cell in row] for row in frame.astype(object).values
    )
    table = read_table(file.getvalue().encode(pick(["utf-8", "utf-8-sig", "utf-16"])))
    pd.testing.assert_frame_equal(table.frame, frame, check_exact=True)


SAMPLES = [
    b'Title\n\nname,x,y\n"A, b",1.5,$2\nB,NA,(3)\n# note\nC,2,4%\nTotal,3.5,3\n',
    b"a;b;\r\n1,5;2.000;\r\n3;4;\r\n",
    b"# x y\n1 2\n3\t\t4\n",
    b"x\n1\n",
    b"@relation r\n@attribute a real\n@attribute b {x,'y z'}\n@data\n1,x\n{1 'y z'}\n",
    *((FILES / f"marks.{kind}").read_bytes() for kind in ("xlsx", "xls", "ods")),
]
PIECES = [*(bytes([byte]) for byte in b",;\t \n\r\"'#%{}()-.0e\\\0\xff"), b"", b"Total", b"\n\n"]


@pytest.mark.parametrize("seed", range(len(SAMPLES)))
def test_fuzz_gives_a_table_or_an_input_error(seed):
    rng, tables = random.Random(seed), 0
    for changes in range(150):
        raw = bytearray(SAMPLES[seed])
        for _ in range(changes % 8):
            at, piece = rng.randrange(len(raw) + 1), rng.choice(PIECES)
            raw[at : at + rng.choice([len(piece), len(piece), 0, 5])] = piece
        options = rng.choice(
            [{}, {}, {"header": rng.randrange(4)}, {"delimiter": rng.choice(", ")}]
        )
        try:
            table = read_table(bytes(raw), **options)
        except InputError:
            continue
        tables += 1
        assert table.frame.size
        assert table.frame.columns.is_unique
        assert table.original.shape == table.frame.shape
        assert not np.isinf(table.frame.select_dtypes("number").to_numpy(float)).any()
        assert to_csv(table.original)
    assert tables


def changed_workbook(kind, old, new):
    packed = io.BytesIO()
    with zipfile.ZipFile(FILES / f"marks.{kind}") as source, zipfile.ZipFile(packed, "w") as target:
        for part in source.namelist():
            target.writestr(part, source.read(part).replace(old, new))
    return packed.getvalue()


REFUSED = {
    "is empty": lambda: b"",
    "empty. Choose": lambda: b" \r\n\r\n",
    "nothing in": lambda: b",,\n,,\n",
    "no rows of data": lambda: b"a,b\n",
    "not a table.*CSV": lambda: random.Random(0).randbytes(2000),
    "web page": lambda: b"<!DOCTYPE html>\n<html><body>a,b</body></html>",
    "damaged": lambda: (FILES / "marks.xlsx").read_bytes()[:900],
    "Line 3 has a quotation mark": lambda: b'a,b\n1,x\n2,"y\n3,z\n4,"w"\n',
    "more cells than there are column names": lambda: b"item,price\ntea,1,5\nbun,2,25\n",
    "50 MB": lambda: b"1" * (limits.MAX_BYTES + 1),
    "1,000,000 rows": lambda: b"x\n" + b"1\n" * 1_000_001,
    "2,000 columns": lambda: (b"1," * 2000 + b"1\n") * 3,
    "2,000 columns, which": lambda: changed_workbook(
        "ods", b"<table:table-cell ", b'<table:table-cell table:number-columns-repeated="900" '
    ),
    "cells": lambda: changed_workbook("xlsx", b'r="D8"', b'r="ZZ900000"'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusal_names_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_table(REFUSED[cause]())


def test_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr("core.tables.packed.MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks"):
        read_table(FILES / "marks.xlsx")


def test_the_limit_itself_is_allowed():
    assert len(read_table(b"x\n" + b"1\n" * limits.MAX_ROWS).frame) == limits.MAX_ROWS


def test_list_of_cells_left_out_is_bounded_but_counted():
    table = read_table(b"x\n" + b"".join(b"%d\n7\nabsent\n8\n" % i for i in range(900)))
    assert (len(table.left_out), table.left_out_count) == (limits.MAX_LISTED, 900)
