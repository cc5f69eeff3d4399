"""Time `read_table` beside `pandas.read_csv`, and time its refusals.

Run from the project's root: python -m benchmarks.tables
"""

import io
import time
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from core import InputError
from core.tables import read_table

REPEATS = 5


def sample(rows: int, columns: int = 6) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    numbers = {f"x{i}": rng.normal(50, 20, rows).round(4) for i in range(columns)}
    kinds = rng.choice(["Adélie", "Gentoo", "Chinstrap"], rows)
    return pd.DataFrame({"id": np.arange(rows), **numbers, "kind": kinds})


def files() -> Iterator[tuple[str, str, dict[str, object]]]:
    """Each file, with the options that pandas needs in order to read it correctly."""
    for rows in (500, 50_000, 500_000):
        yield f"clean, {rows:,} rows", sample(rows).to_csv(index=False), {}
    large = sample(500_000)
    gappy = large.assign(x0=large["x0"].mask(large["x1"] > 80))
    yield "with NA, CRLF", gappy.to_csv(index=False, na_rep="NA", lineterminator="\r\n"), {}
    yield "with a title", "Penguins\n" + large.to_csv(index=False), {"skiprows": 1}
    european = large.to_csv(index=False, sep=";", decimal=",")
    yield "decimal commas", european, {"sep": ";", "decimal": ","}
    yield "2,000 columns, 1,000 rows", sample(1000, 1998).to_csv(index=False), {}


def seconds(read: Callable[..., object], raw: bytes, options: dict[str, object]) -> float:
    start = time.process_time()
    read(io.BytesIO(raw), **options)
    return time.process_time() - start


def main() -> None:
    print(f"CPU seconds, best of {REPEATS}, interleaved")
    for label, text, options in files():
        raw = text.encode()
        runs = [
            (seconds(read_table, raw, {}), seconds(pd.read_csv, raw, options))
            for _ in range(REPEATS)
        ]
        ours, theirs = np.min(runs, axis=0)
        print(f"{label:28} {ours:6.3f}  pandas {theirs:6.3f}  ratio {ours / theirs:5.1f}")
    for label, raw in {
        "60 MB": b"1,2\n" * 15_000_000,
        "12,000,000 rows": b"1,2\n" * 12_000_000,
        "12,000,000 rows and a title": b"Title\n" + b"1,2\n" * 12_000_000,
        "20,000,000 columns": b"1," * 20_000_000,
    }.items():
        start = time.process_time()
        try:
            read_table(raw)
        except InputError:
            print(f"refusing {label:28} {time.process_time() - start:6.3f}")


if __name__ == "__main__":
    main()
