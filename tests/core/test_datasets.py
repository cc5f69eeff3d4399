import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn import datasets
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from core import InputError
from core.datasets import DATASETS, load, shapes

GENERATED = list(shapes.SETS)
PATTERNS = [name for name in GENERATED if name != "uniform"]


@pytest.mark.parametrize("name", DATASETS)
def test_a_set_has_the_columns_that_it_declares(name):
    about, table = DATASETS[name], load(name)
    assert set(about.features) <= set(table)
    assert not about.target or table[about.target].notna().all()
    assert about.credit
    assert table.equals(load(name))
    if about.generated:
        assert "made up" in about.credit.replace("-", " ").lower()
        assert not table.equals(load(name, seed=1))


@pytest.mark.parametrize("name", GENERATED)
def test_generated_points_are_seeded_and_centred(name):
    table = load(name, rows=301, seed=1)
    assert table.shape == (301, 3)
    assert table.equals(load(name, rows=301, seed=1))
    assert not table.equals(load(name, rows=301, seed=2))
    assert table[["x", "y"]].abs().max().between(2, 6).all()
    assert table[["x", "y"]].mean().abs().max() < 0.6
    assert set(load(name, rows=10)["class"]) == set(table["class"])


@pytest.mark.parametrize("name", PATTERNS)
def test_classes_are_clean_by_default_and_blurred_by_noise(name):
    def accuracy(**settings):
        table = load(name, **settings)
        x = table[["x", "y"]].to_numpy()
        return cross_val_score(KNeighborsClassifier(1), x, list(table["class"])).mean()

    assert accuracy() > 0.98 > accuracy(noise=1)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_renaming_keeps_values_and_classes(name):
    about, table, original = DATASETS[name], load(name), getattr(datasets, f"load_{name}")()
    np.testing.assert_array_equal(table[list(about.features)], original.data)
    if name != "wine":
        assert list(table[about.target]) == [str(original.target_names[t]) for t in original.target]
    if name in ("iris", "breast_cancer"):
        assert about.features == tuple(original.feature_names)


def test_penguins_keep_their_missing_cells():
    table = load("penguins")
    assert dict(table["species"].value_counts()) == {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}
    assert table.isna().sum().sum() == 19
    assert table["body mass (g)"].mean() == pytest.approx(4201.754, abs=1e-3)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"name": "cats"}, "Choose one of"),
        ({"rows": 0}, "rows"),
        ({"rows": 10**9}, "rows"),
        ({"noise": 2}, "noise"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        load(**{"name": "circle", **settings})


def test_importing_loads_no_slow_library():
    code = "import sys, core.datasets; assert not {'pandas', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
