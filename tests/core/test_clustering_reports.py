"""Judging and describing clusters, and turning texts into points."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score

from core import InputError
from core.clustering import agreement, choose_k, kmeans, profiles, silhouette, weigh_words
from core.datasets import load


@pytest.mark.parametrize("seed", range(6))
def test_silhouette_and_agreement_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    labels = np.r_[rng.integers(-1, 4, 60), 7]
    x, groups = np.round(rng.normal(labels, size=(3, 61)).T * 64), labels % 3
    used = labels >= 0
    assert silhouette(x + 1e12, labels) == pytest.approx(silhouette_score(x[used], labels[used]))
    assert agreement(labels, groups).adjusted_rand == pytest.approx(
        adjusted_rand_score(labels, groups)
    )


def test_noise_never_agrees_and_unknown_groups_are_left_out():
    found = agreement([0, 0, 0, -1, 1], [0, 0, 1, 1, -1])
    assert (found.counts.tolist(), found.purity) == ([[2, 1], [0, 0], [0, 1]], 0.5)
    assert agreement([0], [0]).adjusted_rand == 1
    assert silhouette([1, 2], [-1, -1]) == silhouette([1, 2], [0, 0]) == 0


@pytest.mark.parametrize("linkage", [None, "ward"])
def test_both_charts_find_four_groups(linkage):
    x = load("clusters")[["x", "y"]].to_numpy()
    choices = choose_k(x, 8, linkage=linkage)
    assert (choices.elbow, choices.best_silhouette) == (4, 4)
    assert choices.sse[0] == pytest.approx(len(x) * x.var(axis=0).sum())
    assert choices.sse[3] == pytest.approx(kmeans(x, 4).result.sse, rel=0.03)


def test_k_goes_no_higher_than_the_distinct_points():
    assert choose_k([1, 1, 5]).sse == pytest.approx([32 / 3, 0])
    assert choose_k([1, 1]).elbow == 1


def test_profiles_say_what_stands_out():
    x = [[0, 1, 7], [2, 1, 7], [10, 0, 7], [12, 0, 7], [6, 0, 7], [6, 1, 7]]
    young, _, usual = profiles(x, [0, 0, 1, 1, 3, 3], ["age", "pet = cat", "same"])
    assert (
        young.sentence == "Low age: 1, against 6 overall. pet = cat in 100%, against 50% overall."
    )
    assert (usual.cluster, usual.size, usual.means.tolist()) == (3, 2, [6, 0.5, 7])
    assert usual.sentence == "Near the average in every column."
    assert profiles(x, [-1] * 6, "abc") == []
    far = profiles(1e9 + np.array([0, 0, 4, 4]), [0, 0, 1, 1], ["t"])[1].sentence
    assert far == "High t: 1,000,000,004, against 1,000,000,002 overall."


def test_tf_idf_by_hand():
    found = weigh_words(["cat cat dog", "the dog", None, "A cat, a dog", "lonely"])
    cat, dog = 1 + np.log(6 / 3), 1 + np.log(6 / 4)
    assert (found.words, found.rows.tolist()) == (("cat", "dog"), [0, 1, 3])
    assert found.weights[0] == pytest.approx(np.array([2 * cat, dog]) / np.hypot(2 * cat, dog))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: weigh_words(["", " ", None]), "Every text is empty"),
        (lambda: weigh_words([]), "Every text is empty"),
        (lambda: weigh_words(["the cat", "the dog"]), "No two texts share"),
        (lambda: weigh_words(["cat"]), "No two texts share"),
        (lambda: weigh_words("cat"), "not a list"),
        (lambda: silhouette([1, 2], [0]), "do not match"),
        (lambda: silhouette([1, 2], [0, 0.5]), "do not match"),
        (lambda: agreement([0, -2], [0, 0]), "out of range"),
        (lambda: agreement([0, 1], [-1, -1]), "no known groups"),
        (lambda: profiles([[1, 2]], [0], ["a"]), "column names"),
        (lambda: choose_k([1, 2], 0), "most is 0"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
