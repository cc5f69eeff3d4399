"""Labelled points, checked and put into the form that a network learns from."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points
from core.errors import InputError
from core.notation import count

MOST_CLASSES = 50


class Examples(NamedTuple):
    """A row of inputs for each example, and a row of targets: 1 for its class, 0 for the rest."""

    x: Floats
    y: Floats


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
