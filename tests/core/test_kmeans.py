import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris

from core import InputError
from core.clustering import Assign, Move, Pick, Place, kmeans
from core.run import Reason

CORNERS = [(0, 0), (0, 1), (4, 0), (4, 1)]


def random_problem(seed):
    rng = np.random.default_rng(seed)
    k, columns = rng.integers(1, 8), rng.integers(1, 10)
    x = rng.normal(size=(rng.integers(60, 900), columns))
    x += 2 * rng.normal(size=(k, columns))[rng.integers(k, size=len(x))]
    return x, k


def test_iris():
    result = kmeans(load_iris().data, 3).result
    assert result.sse == pytest.approx(78.851441)
    assert sorted(np.bincount(result.labels)) == [38, 50, 62]
    assert result.reason is Reason.CONVERGED


def test_the_start_decides_which_minimum_is_found():
    assert kmeans(CORNERS, 2, start=[(2, 0), (2, 1)]).result.sse == 16
    assert kmeans(CORNERS, 2, start=[(0, 0), (4, 0)]).result.sse == 1


def test_the_best_start_is_the_one_that_plays():
    def found(restarts):
        return {kmeans(CORNERS, 2, seed, restarts, "random")[-1].sse for seed in range(20)}

    assert (found(1), found(10)) == ({1, 16}, {1})


def test_plus_plus_finds_small_far_clusters():
    x = np.r_[np.random.default_rng(0).normal(size=500), 1000, 2000, -3000]
    for seed in range(10):
        assert {1000, 2000, -3000} < set(kmeans(x, 4, seed, restarts=1)[0].centres.ravel())


def test_an_empty_cluster_is_explained():
    run = kmeans([0, 1, 10, 11], 3, start=[0, 10, 100])
    assert run.result.centres.ravel().tolist() == [0.5, 10.5, 100]
    for text in (run[1].explain().sentence, run[2].explain().sentence, run.result.summary()):
        assert "Cluster 3 is empty" in text


def test_steps_show_their_working():
    run = kmeans(CORNERS, 2, start=[(-1, 0), (4, 0)])
    assert [type(step) for step in run] == [Place, Assign, Move, Assign]
    assert run[0].labels.tolist() == [-1] * 4
    assert (run[1].changed, run[3].changed, run[1].labels.dtype) == (4, 0, np.int8)
    assert run[1].explain().formula == (
        "‖x⁽¹⁾ − μ₁‖² = (0 − (−1))² + (0 − 0)² = 1",
        "SSE = Σ‖x − μ‖² = 4",
    )
    assert run[2].explain().formula == (
        "μ₁ = sum / count = (0, 1) / 2 = (0, 0.5)",
        "SSE = Σ‖x − μ‖² = 1",
    )
    assert run.result.summary() == "Settled after 1 move: 2 clusters with SSE 1."


@pytest.mark.parametrize("seed", range(25))
def test_against_scikit_learn_from_the_same_start(seed):
    x, k = random_problem(seed)
    ours = kmeans(x, k, start=x[:k]).result
    theirs = KMeans(k, init=x[:k], n_init=1, tol=0).fit(x)
    assert ours.labels.tolist() == theirs.labels_.tolist()
    assert ours.centres == pytest.approx(theirs.cluster_centers_)
    assert ours.sse == pytest.approx(theirs.inertia_)


@pytest.mark.parametrize("offset", [0, 1e12])
@pytest.mark.parametrize("seed", range(10))
def test_every_sse_is_true_and_none_rises(seed, offset):
    x, k = random_problem(seed)
    x += offset
    _, *steps = kmeans(x, k, seed, restarts=2, start="random")
    sse = np.array([step.sse for step in steps])
    true = [((x - step.centres[step.labels]) ** 2).sum() for step in steps]
    assert sse == pytest.approx(true, rel=1e-11)
    assert (sse[1:] <= sse[:-1] * (1 + 1e-12)).all()
    assert all("undefined" not in str(step.explain()) for step in steps)


def test_far_from_the_origin_gives_the_same_clusters():
    x = np.round(load_iris().data * 10)
    near, far = kmeans(x, 3).result, kmeans(x + 1e12, 3).result
    assert far.labels.tolist() == near.labels.tolist()
    assert far.centres - 1e12 == pytest.approx(near.centres, abs=1e-3)


@pytest.mark.parametrize("start", ["k-means++", "random"])
@pytest.mark.parametrize("k", [1, 3, 128, 129])
def test_one_cluster_for_each_distinct_point(start, k):
    result = kmeans(np.repeat(0.1 * np.arange(k), 3), k, restarts=1, start=start).result
    assert result.sse == 0
    assert np.bincount(result.labels).tolist() == [3] * k


def test_a_far_point_leaves_no_rounding_behind_in_its_old_cluster():
    run = kmeans([1e9, 0.1, 0.2, 0.3, 1e9 + 2], 2, start=[0, 2e9 + 2])
    assert run[1].labels.tolist() == [0, 0, 0, 0, 1]
    assert run[4].sse == pytest.approx(2.02, rel=1e-12)
    assert run.result.centres[0] == pytest.approx(0.2, rel=1e-12)


def test_the_limit_ends_a_run():
    result = kmeans(np.arange(100), 3, start=[0, 1, 2], limit=2).result
    assert (result.reason, result.moves) == (Reason.LIMIT_REACHED, 2)
    assert "limit of 2 moves" in result.summary()


@pytest.mark.parametrize(
    ("x", "k", "options", "cause"),
    [
        ([1, 1, 0.0, -0.0], 3, {}, "only 2 distinct points. Ask for at most 2"),
        ([1, np.nan], 1, {}, "row 2"),
        ([0, 1e-200], 2, {}, "so close together"),
        (CORNERS, 0, {}, "number of clusters is 0"),
        (CORNERS, 2, {"restarts": 0}, "restarts is 0"),
        (CORNERS, 2, {"seed": -1}, "seed is -1"),
        (CORNERS, 2, {"start": "best"}, "Choose one of"),
        (CORNERS, 2, {"start": [(0, 0)]}, "1 centre, but k is 2"),
        (CORNERS, 2, {"start": [(0, 0, 0), (1, 1, 1)]}, "3 columns"),
    ],
)
def test_bad_input_is_named(x, k, options, cause):
    with pytest.raises(InputError, match=cause):
        kmeans(x, k, **options)


@pytest.mark.parametrize("seed", range(4))
def test_the_winners_picks_can_be_shown(seed):
    x, k = random_problem(seed)
    plain, shown = kmeans(x, k, seed), list(kmeans(x, k, seed, show_picks=True))
    assert [type(step) for step in shown[: k + 1]] == [Pick] * k + [Place]
    assert shown[k - 1].centres.tolist() == plain[0].centres.tolist()
    for pick in shown[1:k]:
        earlier, new = pick.centres[:-1], pick.centres[-1]
        assert pick.square == pytest.approx(((earlier - new) ** 2).sum(axis=1).min())
        assert pick.total == pytest.approx(((x[:, None] - earlier) ** 2).sum(axis=2).min(1).sum())


def test_starts_tried_on_a_sample_still_cluster_every_row():
    x = np.repeat([0, 100, 200], 2000) + np.random.default_rng(0).normal(size=6000)
    assert np.bincount(kmeans(x, 3, trial_rows=50).result.labels).tolist() == [2000] * 3
    assert kmeans(np.r_[np.zeros(5000), 1], 2, trial_rows=3).result.sse == 0
