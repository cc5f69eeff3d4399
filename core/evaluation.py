"""Testing a classifier on rows that it has not seen, and scoring it as Weka does."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, as_points, one_of, whole_number
from core.classes import NO_CLASS, as_classes
from core.classification import Method, Scaled
from core.errors import InputError
from core.neighbors.search import checked_k
from core.notation import count, num
from core.prepare import split
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

SCHEMES = {
    "folds": "Stratified 10-fold",
    "holdout": "Hold-out",
    "loo": "Leave-one-out",
    "training": "The training rows",
}
FOLDS = 10
UNTESTED = -2


@dataclass(frozen=True)
class Scores:
    """Each row's true class and predicted class, as places in `classes`.

    A row that no kernel reached has NO_CLASS, which counts as wrong.
    """

    classes: NDArray[Any]
    truth: Ints
    predicted: NDArray[np.int16]
    reason: Reason = Reason.COMPLETED

    @property
    def confusion(self) -> Ints:
        """A row for each true class, and a column for each prediction, with NO_CLASS last."""
        tested, size = self.predicted != UNTESTED, len(self.classes)
        cells = self.truth[tested] * (size + 1) + self.predicted[tested] % (size + 1)
        return np.bincount(cells, minlength=size * (size + 1)).reshape(size, -1)

    @property
    def tested(self) -> int:
        return int(np.count_nonzero(self.predicted != UNTESTED))

    @property
    def right(self) -> int:
        return int(np.count_nonzero(self.predicted == self.truth))

    @property
    def wrong_rows(self) -> Ints:
        return np.flatnonzero((self.predicted != self.truth) & (self.predicted != UNTESTED))

    @property
    def accuracy(self) -> float:
        return self.right / max(self.tested, 1)

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the table's commonest class."""
        return int(self.confusion[np.bincount(self.truth).argmax()].sum()) / max(self.tested, 1)

    @property
    def chance(self) -> float:
        """The accuracy to expect if the same predictions were handed out at random."""
        table = self.confusion
        return float(table.sum(axis=1) @ table.sum(axis=0)[:-1]) / max(self.tested, 1) ** 2

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa. It has no value if chance alone gets every row right."""
        return (self.accuracy - self.chance) / (1 - self.chance) if self.chance < 1 else None

    @property
    def precision(self) -> list[float | None]:
        """For each class, the share of its predictions that were right, if it had any."""
        return self._shares(self.confusion.sum(axis=0)[:-1])

    @property
    def recall(self) -> list[float | None]:
        """For each class, the share of its rows that were found, if any were tested."""
        return self._shares(self.confusion.sum(axis=1))

    def _shares(self, totals: Ints) -> list[float | None]:
        hits = self.confusion.diagonal()
        return [float(h / total) if total else None for h, total in zip(hits, totals, strict=True)]

    def summary(self) -> str:
        text = (
            f"{self.right:,} of {self.tested:,} right ({self.accuracy:.1%}), against "
            f"{self.baseline:.1%} for the baseline."
        )
        if lost := int(np.count_nonzero(self.predicted == NO_CLASS)):
            text += f" No bump reached {count(lost, 'row')}: widen the bandwidth."
        return text


@dataclass(frozen=True)
class Deal(Step):
    scores: Scores
    scheme: str
    folds: int

    def explain(self) -> Explanation:
        rows = count(len(self.scores.truth), "row")
        return Explanation(
            {
                "folds": f"Shuffle the {rows} and deal them into {self.folds} folds, each with "
                "about the same mix of classes. Each fold takes a turn as the test.",
                "holdout": f"Set aside some of the {rows}, the same share of each class, to test.",
                "loo": f"Each of the {rows} takes a turn as the test, with the rest for training.",
                "training": f"Train on all {rows} and test on the very same ones. This flatters a "
                "classifier, as it has seen the answers.",
            }[self.scheme]
            + " Any scaling is fitted to the training rows alone."
        )


@dataclass(frozen=True)
class Fold(Step):
    """One model, the rows it was tested on, and the scores so far."""

    scores: Scores
    model: Scaled
    test: Ints
    trained_on: int
    right: int

    def explain(self) -> Explanation:
        scores = self.scores
        return Explanation(
            f"Train on {count(self.trained_on, 'row')}, and test on {len(self.test):,}: "
            f"{self.right:,} right.",
            (f"accuracy so far = {scores.right:,} / {scores.tested:,} = {scores.accuracy:.1%}",),
        )


@dataclass(frozen=True)
class Report(Step):
    scores: Scores

    def explain(self) -> Explanation:
        kappa, chance = self.scores.kappa, num(self.scores.chance, 3)
        accuracy = num(self.scores.accuracy, 3)
        if kappa is None:
            return Explanation("Only one class was tested or predicted, so kappa has no value.")
        return Explanation(
            "Kappa is (accuracy − chance) / (1 − chance). Guessing gets 0.",
            (f"κ = ({accuracy} − {chance}) / (1 − {chance}) = {num(kappa, 3)}",),
        )


def cross_validate(
    method: Method,
    x: Floats,
    scores: Scores,
    scheme: str,
    tests: list[Ints],
) -> Steps[Scores]:
    """Train without each fold in turn, then test on it."""
    y = scores.truth
    yield Deal(scores, scheme, len(tests))
    for test in tests:
        train = training_rows(len(x), test, scheme)
        model = method.fit(x[train], y[train])  # scaling too
        guesses = predictions(model, x[test])
        scores = with_fold(scores, test, guesses)
        right = int(np.sum(guesses == y[test]))
        yield Fold(scores, model, test, len(train), right)
    yield Report(scores)
    return scores


def training_rows(rows: int, test: Ints, scheme: str) -> Ints:
    return test if scheme == "training" else np.delete(np.arange(rows), test)


def predictions(model: Scaled, queries: Floats) -> Ints:
    """Places among all the classes, though a fold's training rows may lack one of them."""
    return np.asarray(np.append(model.classes, NO_CLASS)[model.decide(queries).winners])


def with_fold(scores: Scores, test: Ints, guesses: Ints) -> Scores:
    predicted = scores.predicted.copy()
    predicted[test] = guesses
    return Scores(scores.classes, scores.truth, predicted)


def held_out(codes: Ints, test_share: float, seed: int) -> tuple[Ints, Ints]:
    """A stratified split that has something to test."""
    train, test = split(len(codes), test_share, seed, codes)
    if not len(test):
        raise InputError("There are too few rows to test on. Add rows, or raise the test share.")
    return train, test


def _tests(codes: Ints, scheme: str, test_share: float, seed: int) -> list[Ints]:
    if scheme == "training":
        return [np.arange(len(codes))]
    if scheme == "holdout":
        return [held_out(codes, test_share, seed)[1]]
    if len(codes) < 2:
        raise InputError("With one row tested, none is left for training. Add rows.")
    if scheme == "loo":
        return list(np.arange(len(codes))[:, None])
    shuffled = np.random.default_rng(seed).permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    return [np.sort(by_class[fold::FOLDS]) for fold in range(min(FOLDS, len(codes)))]


def evaluate(
    method: Method,
    x: ArrayLike,
    labels: ArrayLike,
    scheme: str = "folds",
    test_share: float = 0.3,
    seed: int = 0,
) -> RecordedRun[Scores]:
    """Test `method` by one of SCHEMES. Any scaling is fitted afresh to each training set.

    >>> evaluate(Method(k=1), [0, 1, 5, 6, 2.5], [*"aabbb"], "loo").result.wrong_rows.tolist()
    [4]
    """
    one_of(scheme, "The test scheme", SCHEMES)
    points = as_points(x)
    classes, codes = as_classes(labels, len(points))
    tests = _tests(codes, scheme, test_share, whole_number(seed, "The seed"))
    if method.name == "knn":
        checked_k(method.k, len(training_rows(len(points), tests[0], scheme)))
    scores = Scores(classes, codes, np.full(len(codes), UNTESTED, np.int16))
    return record(cross_validate, method, points, scores, scheme, tests)
