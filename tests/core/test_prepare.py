import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

from core import InputError
from core.datasets import load
from core.prepare import prepare, split, suggest_columns


def test_standardising_agrees_with_scikit_learn_and_can_be_undone():
    frame = load("wine").assign(constant=0.1)
    data = prepare(frame, [*suggest_columns(frame), "constant"], standardise=True)
    assert np.allclose(data.z, StandardScaler().fit_transform(data.x))
    assert np.allclose(data.scaling.undo(data.z), data.x)


def test_only_gaps_in_chosen_columns_cost_a_row():
    frame = pd.DataFrame({"a": [1, None, 3, 4], "b": [None, 1, 1, 1], "kind": [*"xyz", None]})
    data = prepare(frame, ["a"], target="kind")
    assert (data.rows.tolist(), data.target.tolist()) == ([0, 2], ["x", "z"])
    assert data.notes == ("2 rows with missing cells left out.",)


def test_suggestions_leave_out_what_is_not_a_measurement():
    n = np.arange(10)
    columns = {"": n + 1, "CustomerID": n * 7, "year": 2000 + n % 2, "same": 4, "humid": n % 4}
    frame = pd.DataFrame(columns | {"sparse": np.where(n > 7, n, np.nan), "name": "x"})
    assert suggest_columns(frame) == ["humid"]


def test_a_sample_is_seeded_and_stated():
    frame = load("moons", rows=500)
    first, again = (prepare(frame, ["x"], most=50, seed=3) for _ in range(2))
    assert np.array_equal(first.x[:, 0], frame["x"][again.rows])
    assert "50 of 500" in first.notes[0]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ([], "no numeric column"),
        (["name"], "holds text"),
        (["z"], "no column"),
        (["a", "b"], "Every row"),
    ],
)
def test_refusals_name_the_cause(columns, cause):
    frame = pd.DataFrame({"a": [1, None], "b": [None, 2], "name": ["x", "y"]})
    with pytest.raises(InputError, match=cause):
        prepare(frame, columns)


def test_split_takes_the_same_share_of_each_class_and_leaves_each_one_to_train_on():
    classes = np.array(["a"] * 50 + ["b"] * 10 + ["c"])
    training, test = split(61, 0.6, seed=1, classes=classes)
    assert sorted([*training, *test]) == list(range(61))
    assert [np.count_nonzero(classes[test] == c) for c in "abc"] == [30, 6, 0]
