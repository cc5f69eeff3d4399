"""Points and their answers, checked and put into the form that a network learns from."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points
from core.errors import InputError
from core.notation import count

MOST_CLASSES = 50


class Examples(NamedTuple):
    """A row of inputs for each example, and a row of targets. A class is a 1 among 0s."""

    x: Floats
    y: Floats


@dataclass(frozen=True, eq=False)
class Task:
    """What there is to learn. With no `classes`, the targets are numbers."""

    training: Examples
    test: Examples | None
    classes: tuple[Hashable, ...]
    guessing: float
    """The loss of ignoring the inputs: calling every class equally likely, or giving the mean."""
    reach: float
    """The size of the largest input."""


def classification(x: ArrayLike, labels: Iterable[Hashable], test: object) -> Task:
    points, names = labelled_points(x, labels, "x")
    test_points, test_names = points[:0], list[Hashable]()
    if test is not None:
        test_points, test_names = labelled_points(*_pair(test), "the test set", points.shape[1])
    classes = classes_among(names, test_names)
    held_out = Examples(test_points, one_hot(test_names, classes)) if test_names else None
    training = Examples(points, one_hot(names, classes))
    return Task(training, held_out, classes, np.log(len(classes)), np.abs(points).max())


def regression(x: ArrayLike, y: ArrayLike, test: object) -> Task:
    training, held_out = numeric_examples(x, y), None
    if test is not None:
        held_out = numeric_examples(*_pair(test), training.x.shape[1], training.y.shape[1])
    return Task(training, held_out, (), training.y.var(axis=0).sum() / 2, np.abs(training.x).max())


def numeric_examples(
    x: ArrayLike, y: ArrayLike, inputs: int | None = None, outputs: int | None = None
) -> Examples:
    points, targets = as_points(x, "x", inputs), as_points(y, "y", outputs)
    if len(points) != len(targets):
        raise InputError(
            f"x has {count(len(points), 'row')} but y has {len(targets):,}. "
            "Give one row of targets for each point."
        )
    return Examples(points, targets)


def _pair(test: object) -> tuple[Any, Any]:
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise InputError("test is not a pair. Give test=(points, answers), or leave it out.")
    return test[0], test[1]


def labelled_points(
    x: ArrayLike, labels: Iterable[Hashable], name: str, columns: int | None = None
) -> tuple[Floats, list[Hashable]]:
    """The points, and one plain Python label for each."""
    import pandas as pd

    points = as_points(x, name, columns)
    try:
        if getattr(labels, "ndim", 1) != 1:  # looping over a DataFrame would give its column names
            raise TypeError
        plain = [label.item() if isinstance(label, np.generic) else label for label in labels]
        set(plain)
    except TypeError:
        raise InputError(
            f"The labels for {name} are not a single column. Give one name or number for each row."
        ) from None
    if len(plain) != len(points):
        raise InputError(
            f"{name} has {count(len(points), 'row')} but {count(len(plain), 'label')}. "
            "Give one label for each row."
        )
    if (missing := pd.isna(np.fromiter(plain, object))).any():
        raise InputError(
            f"Row {missing.argmax() + 1} of {name} has no label. Give it one or leave that row out."
        )
    return points, plain


def classes_among(training: list[Hashable], test: list[Hashable]) -> tuple[Hashable, ...]:
    """The different labels, sorted if they can be. A rare one may be only in the test set."""
    if len(set(training)) < 2:
        raise InputError(
            "All the training points have the same class, so there is nothing to tell apart. "
            "Add points of a second class, or choose another label column."
        )
    classes: list[Any] = list(dict.fromkeys(training + test))
    if len(classes) > MOST_CLASSES:
        raise InputError(
            f"The labels have {len(classes):,} different values, and the limit is {MOST_CLASSES}. "
            "Choose a column of categories, not of measurements or names."
        )
    with suppress(TypeError):
        classes = sorted(classes)
    return tuple(classes)


def one_hot(labels: list[Hashable], classes: tuple[Hashable, ...]) -> Floats:
    """A row for each label, with a 1 in the column of its class."""
    column = {label: index for index, label in enumerate(classes)}
    return np.eye(len(classes))[[column[label] for label in labels]]
