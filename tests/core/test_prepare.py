import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

from core import InputError
from core.columns import label_columns, suggest_columns
from core.datasets import load
from core.prepare import prepare, split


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
        (["z"], "no column"),
        (["a", "b"], "Every row"),
    ],
)
def test_refusals_name_the_cause(columns, cause):
    frame = pd.DataFrame({"a": [1, None], "b": [None, 2], "name": ["x", "y"]})
    with pytest.raises(InputError, match=cause):
        prepare(frame, columns)


def test_categories_become_unscaled_columns_as_pandas_makes_them():
    frame = load("penguins").dropna()
    data = prepare(frame, ["island", "body mass (g)"], standardise=True)
    expected = pd.get_dummies(frame[["island"]], prefix_sep=" = ")
    assert data.columns == (*expected.columns, "body mass (g)")
    assert np.array_equal(data.z[:, data.nominal], expected)
    assert data.z[:, 3].std() == pytest.approx(1)


def test_a_column_of_names_is_not_a_category():
    with pytest.raises(InputError, match="40 different values"):
        prepare(pd.DataFrame({"name": [f"n{i}" for i in range(40)]}), ["name"])


def test_filling_uses_the_median_or_commonest_value_and_never_touches_the_target():
    columns = {"a": [1, np.inf, 2, 9, 5], "b": [*"xxy", None, "x"], "y": [1, 2, 3, 4, None]}
    data = prepare(pd.DataFrame(columns), ["a", "b"], target="y", fill=True)
    assert data.x.tolist() == [[1, 1, 0], [3.5, 1, 0], [2, 0, 1], [9, 1, 0]]


def test_suggested_columns_together_keep_half_of_the_rows():
    n = np.arange(30)
    frame = pd.DataFrame({k: np.where(n % 3 == i, np.nan, n * n) for i, k in enumerate("abc")})
    assert len(prepare(frame, suggest_columns(frame)).rows) == 20


def test_a_last_column_of_class_numbers_is_the_label_and_not_a_measurement():
    frame = load("iris").iloc[:, :4].assign(kind=np.repeat([0, 1, 2], 50))
    assert "kind" not in suggest_columns(frame)
    assert label_columns(frame, 10) == ["kind"]
    assert label_columns(load("penguins"), 10)[0] == "species"


def test_split_takes_the_same_share_of_each_class_and_leaves_each_one_to_train_on():
    classes = np.array(["a"] * 50 + ["b"] * 10 + ["c"])
    training, test = split(61, 0.6, seed=1, classes=classes)
    assert sorted([*training, *test]) == list(range(61))
    assert [np.count_nonzero(classes[test] == c) for c in "abc"] == [30, 6, 0]
