"""The rows to cluster: a table's numbers, a sample of them, or the words of one column."""

import math
from dataclasses import dataclass, replace

from core import InputError
from core.clustering import weigh_words
from core.notation import count
from core.prepare import Prepared, Scaling
from playground.lessons.clustering.settings import Settings, reads_words, uses, wants
from playground.lessons.kit.data import Data, chosen_columns, chosen_label, load
from playground.lessons.kit.lesson import Inputs
from playground.lessons.kit.origin import Origin

MOST_TEXTS = 2000
MOST_WORDS = 300
MIXTURE_COLUMNS = 100
SENTENCE = 3
"""A column with this many words in a typical cell is text, and not names or categories."""


@dataclass(frozen=True)
class Rows:
    data: Data
    words: bool = False
    script: str = ""
    """Python that makes `data`, if it was not the shell that loaded it."""


def rows_of(inputs: Inputs[Settings]) -> Rows:
    settings, origin = inputs.settings, inputs.origin
    if reads_words(settings) or (not origin.numeric and not settings.columns and _prose(origin)):
        return _words(settings, origin)
    columns = origin.prepared_names(chosen_columns(settings, origin, wants(settings))[0])
    most = _most_rows(settings, max(1, len(columns)))
    if len(origin.frame) <= most:
        return Rows(inputs.data)
    data = load(settings, origin, replace(wants(settings), most_rows=most))
    return Rows(data, script=data.script)


def trial_rows(columns: int) -> int:
    """How many rows k-means can try its starts on without keeping anyone waiting."""
    return min(4000, max(200, 100_000 // columns))


def _most_rows(settings: Settings, columns: int) -> int:
    """How many rows the chosen methods can manage in about half a second."""
    limits = [10**9]
    every_pair = round(math.sqrt(1e9 / columns), -2)
    if uses("dbscan")(settings):
        limits.append(100_000 if columns <= 3 else int(every_pair))
    if uses("agglomerative")(settings):
        linkages = {settings.linkage}
        if settings.method == settings.compare:
            linkages.add(settings.other_linkage)
        limits += [int(every_pair), 10_000 if linkages <= {"ward", "single"} else 3000]
    if uses("mixture")(settings):
        _check_mixture(columns)
        limits.append(min(20_000, max(500, int(round(5e6 / columns**2, -2)))))
    return min(limits)


def _check_mixture(columns: int) -> None:
    if columns > MIXTURE_COLUMNS:
        raise InputError(
            f"{count(columns, 'column')} are too many for a Gaussian mixture, which fits a number "
            f"for every pair of them. Use at most {MIXTURE_COLUMNS}, or choose another method."
        )


def _prose(origin: Origin) -> list[str]:
    lengths = {n: origin.frame[n].dropna().head(200).astype(str).str.split() for n in origin.texts}
    return [name for name, words in lengths.items() if words.map(len).median() >= SENTENCE]


def _words(settings: Settings, origin: Origin) -> Rows:
    offered = origin.texts + origin.categories
    if not offered:
        raise InputError("This table has no column of text. Cluster by Numbers, or upload another.")
    column = offered[0] if reads_words(settings) else _prose(origin)[0]
    column = settings.text if settings.text in offered else column
    found = weigh_words(origin.frame[column], MOST_WORDS, MOST_TEXTS)
    x, read = found.weights, min(len(origin.frame), MOST_TEXTS)
    if uses("mixture")(settings):
        _check_mixture(len(found.words))
    notes = [f"Each column is the TF-IDF weight of a word in “{column}”."]
    if read < len(origin.frame):
        notes.append(f"A random {read:,} of {len(origin.frame):,} texts are used.")
    if read > len(x):
        notes.append(f"{count(read - len(x), 'text')} with none of these words left out.")
    prepared = Prepared(
        found.words, found.rows, x, x, Scaling.none(x), False, None, tuple(notes), found.words
    )
    script = (
        f"from core.clustering import weigh_words\n{origin.script}\n"
        f"words = weigh_words(frame[{column!r}], {MOST_WORDS}, {MOST_TEXTS})"
    )
    label = chosen_label(settings, origin, wants(settings))
    return Rows(Data(origin, prepared, "", script, "" if label == column else label), True, script)
