"""The ranked table, which says what is unusual about each row."""

import numpy as np
import pandas as pd

from core.arrays import Ints
from core.notation import num
from playground.lessons.anomalies.work import Scored, Search
from playground.player.scene import Table

LISTED = 50
MOST_EXPLAINED = 2000


def reasons(scored: Scored, rows: Ints) -> list[str]:
    """For each row, its most surprising column, and the next if that comes close."""
    prepared = scored.data.prepared
    expected, surprise = scored.detector.expected(rows)
    usual, worst = prepared.scaling.undo(expected), np.argsort(-surprise, axis=1)[:, :2]
    return [
        "; ".join(
            _contrast(prepared.columns[j], prepared.x[row, j], usual[i, j])
            for j in worst[i]
            if surprise[i, j] > 0.75 * surprise[i].max()
        )
        or "Nothing"
        for i, row in enumerate(rows)
    ]


def _contrast(column: str, value: float, usual: float) -> str:
    digits = next((d for d in range(3, 15) if num(value, d) != num(usual, d)), 3)
    return f"{column} is {num(value, digits + 1)} (expected {num(usual, digits)})"


def ranked_table(work: Search) -> Table:
    data, detector, result = work.scored.data, work.scored.detector, work.run.result
    top = result.ranking.order[:LISTED]
    rows = [
        [
            str(place + 1),
            data.name_of(row),
            detector.scale.show(detector.scores[row]),
            _verdict(work, row, place < result.last.flagged),
            why,
        ]
        for place, (row, why) in enumerate(zip(top, reasons(work.scored, top), strict=True))
    ]
    columns = ["Rank", "Row", detector.scale.name, "Verdict", "What is unusual"]
    return Table("ranked", "Strangest rows", columns, rows)


def _verdict(work: Search, row: int, flagged: bool) -> str:
    if work.labels is None:
        return "Flagged" if flagged else "Not flagged"
    if flagged:
        return "Caught" if work.labels[row] else "False alarm"
    return "Missed" if work.labels[row] else "Normal"


def ranked_file(work: Search) -> pd.DataFrame:
    """The user's table, strangest row first. Rows that could not be scored come last."""
    detector, result = work.scored.detector, work.run.result
    order = result.ranking.order
    why = np.full(len(order), "", dtype=object)
    why[order[:MOST_EXPLAINED]] = reasons(work.scored, order[:MOST_EXPLAINED])
    is_density = detector.scale.is_density
    results = {
        "rank": np.argsort(order) + 1,
        "ln p(x)" if is_density else "distance": -detector.scores
        if is_density
        else detector.scores,
        "flagged": np.where(result.flagged, "yes", "no"),
        "what is unusual": why,
    }
    table = work.scored.data.with_results(results)
    # Found by its place, as it is renamed if the table already has a column called rank.
    return table.sort_values(table.columns[-len(results)], kind="stable")
