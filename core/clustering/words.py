"""Texts as points: a column for each word, weighted by TF-IDF."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, whole_number
from core.clustering.checks import sample_of
from core.errors import InputError

LONGEST = 2000
"""How many characters of each text are read."""


@dataclass(frozen=True)
class Words:
    """`weights` has a column for each of `words`, and a row of length 1 for each text in `rows`."""

    words: tuple[str, ...]
    weights: Floats
    rows: Ints


def weigh_words(texts: Iterable[object], most_words: int = 300, most_texts: int = 2000) -> Words:
    """TF-IDF for the commonest words that two or more texts share, but for the likes of “the”.

    Texts with none of those words are left out. More than `most_texts` are sampled.

    >>> found = weigh_words(["Red sky", "the red sea", "A calm sea", "", None])
    >>> found.words, found.rows.tolist()
    (('red', 'sea'), [0, 1, 2])
    """
    from sklearn.feature_extraction.text import TfidfVectorizer

    most_words = whole_number(most_words, "most_words", 1, 10_000)
    most_texts = whole_number(most_texts, "most_texts", 2, 100_000)
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        raise InputError("This is not a list of texts. Give one text for each row.")
    every = [text if isinstance(text, str) else "" for text in texts]
    if not any(text.strip() for text in every):
        raise InputError("Every text is empty. Choose a column that holds some words.")
    rows = sample_of(len(every), most_texts)
    counter = TfidfVectorizer(stop_words="english", min_df=2, max_features=most_words)
    try:
        weights = counter.fit_transform([every[row][:LONGEST] for row in rows]).toarray()
    except ValueError:
        raise InputError(
            "No two texts share a word, apart from very common ones such as “the”. "
            "Use longer texts, or more of them."
        ) from None
    used = np.flatnonzero(weights.any(axis=1))
    return Words(tuple(counter.get_feature_names_out()), weights[used], rows[used])
