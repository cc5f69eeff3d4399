import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression, Ridge, SGDRegressor
from sklearn.preprocessing import StandardScaler

from core import InputError
from core.datasets import load
from core.regression import Problem, affordable_steps, gradient_descent, least_squares
from core.run import Reason

TWO = [1, 2], [300, 500]
SIX = [1, 1.7, 2, 2.5, 3, 3.2], [250, 300, 480, 430, 630, 730]
seeds = given(st.integers(0, 10**6))
few = settings(max_examples=12)


def random_table(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(1, 2, (rng.integers(8, 60), rng.integers(1, 5)))
    return x, x @ rng.normal(size=x.shape[1]) + rng.normal(3, 1, len(x))


def cost(theta, x, y, ridge=0):
    errors = x @ theta[:-1] + theta[-1] - y
    return (errors @ errors + ridge * theta[:-1] @ theta[:-1]) / (2 * len(y))


def test_ngs_two_houses():
    run = gradient_descent(*TWO, rate=0.01, steps=10_000)
    assert run[0].cost == 85_000
    assert (run[1].w.slope, run[1].b.slope, run[1].w.after, run[1].b.after) == (-650, -400, 6.5, 4)
    assert (run.result.weights[0], run.result.intercept) == pytest.approx(
        (199.9929, 100.0116), abs=5e-5
    )
    assert list(run.table().columns) == ["step", "w", "b", "cost"]
    assert "rate * dJ[j]" in run.source(1).text.splitlines()[run.source(1).marked[0]]


def test_divergence_names_this_datas_limit():
    run = gradient_descent(*TWO, rate=0.8)
    np.testing.assert_allclose(run.path[1:3], [[520, 320], [-384, -240]])
    assert "below 0.583592" in run.result.summary()
    assert gradient_descent(*TWO, rate=0.58).result.reason is Reason.CONVERGED
    assert gradient_descent(*TWO, rate=0.59).result.reason is Reason.DIVERGED
    assert gradient_descent(*TWO, rate=0.59, steps=5).result.reason is Reason.DIVERGED


@pytest.mark.parametrize("simultaneous", [True, False])
@few
@seeds
def test_the_limit_is_where_convergence_ends(simultaneous, seed):
    x, y = random_table(seed)
    limit = Problem(x, y, ridge=2).rate_limit(simultaneous)
    too_large = 1.03 if simultaneous else 20  # in turn, the limit is safe but not sharp
    for share, reason in ((0.97, Reason.CONVERGED), (too_large, Reason.DIVERGED)):
        run = gradient_descent(x, y, share * limit, 50_000, ridge=2, simultaneous=simultaneous)
        assert run.result.reason is reason


def test_ngs_six_houses():
    model = least_squares(*SIX)
    assert (model.weights[0], model.intercept) == pytest.approx((209.362934, 2.422780), abs=1e-6)
    assert Problem(*SIX).least_cost == pytest.approx(1735.8832, abs=1e-4)


def test_wamplers_polynomial():
    x = np.arange(21.0)
    model = least_squares(x, sum(x**p for p in range(6)), degree=5)
    np.testing.assert_allclose([model.intercept, *model.weights], 1, rtol=1e-7)


@pytest.mark.parametrize("intercept", [True, False])
@few
@seeds
def test_least_squares_agrees_with_scikit_learn(intercept, seed):
    x, y = random_table(seed)
    powers = np.hstack([x, x**2])
    for ours, theirs in [
        (least_squares(x, y, 1, intercept), LinearRegression(fit_intercept=intercept).fit(x, y)),
        (least_squares(x, y, 2, intercept, 3), Ridge(3, fit_intercept=intercept).fit(powers, y)),
    ]:
        np.testing.assert_allclose(ours.unscaled, [*theirs.coef_, theirs.intercept_], atol=1e-8)


@few
@seeds
def test_scaled_descent_ends_at_the_ridge_answer_in_the_users_units(seed):
    x, y = random_table(seed)
    z = StandardScaler().fit_transform(x)
    terms = StandardScaler().fit_transform(np.hstack([z, z**2, z**3]))
    expected = Ridge(0.5).fit(terms, y).predict(terms)
    fit = gradient_descent(x, y, steps=50_000, degree=3, ridge=0.5, standardise=True).result
    np.testing.assert_allclose(fit.predict(x), expected, atol=1e-5)
    by_hand = np.hstack([x, x**2, x**3]) @ fit.weights + fit.intercept
    np.testing.assert_allclose(by_hand, expected, atol=1e-5)
    assert fit.cost == pytest.approx(fit.problem.least_cost)


@pytest.mark.parametrize("batch", [None, 3, 1])
@few
@seeds
def test_each_step_follows_the_finite_difference_slope(batch, seed):
    x, y = random_table(seed)
    run = gradient_descent(x, y, 0.01, 70, ridge=4, batch=batch, seed=seed)
    np.testing.assert_allclose(run.table()["cost"], [cost(theta, x, y, 4) for theta in run.path])
    for t in (1, 3, 70):
        rows = run.rows(t)
        slope = approx_fprime(run.path[t - 1], cost, 1e-7, x[rows], y[rows], 4 * len(rows) / len(y))
        np.testing.assert_allclose(run.path[t], run.path[t - 1] - 0.01 * slope, atol=1e-6)
        assert run[t].b.slope == pytest.approx(slope[-1], abs=1e-4)
        assert run[t].w.after == pytest.approx(run[t].w.before - 0.01 * run[t].w.slope)


def test_updating_in_turn_uses_the_new_w():
    step = gradient_descent(*TWO, rate=0.01, simultaneous=False)[1]
    assert (step.w.after, step.b.slope, step.b.after) == pytest.approx((6.5, -390.25, 3.9025))


def test_stochastic_descent_agrees_with_scikit_learn():
    x, y = random_table(1)
    peer = SGDRegressor(
        penalty=None, learning_rate="constant", eta0=0.01, max_iter=5, tol=None, shuffle=False
    ).fit(x, y)
    ours = gradient_descent(x, y, 0.01, 5 * len(y), batch=1, shuffle=False).result
    np.testing.assert_allclose(ours.unscaled, [*peer.coef_, *peer.intercept_])


def test_each_epoch_sees_each_row_once_in_a_seeded_order():
    one, again, other = (gradient_descent(*SIX, 0.01, 4, batch=4, seed=s) for s in (0, 0, 1))
    epochs = [[*one.rows(t), *one.rows(t + 1)] for t in (1, 3)]
    assert sorted(epochs[0]) == sorted(epochs[1]) == list(range(6))
    assert epochs[0] != epochs[1]
    assert (one.path == again.path).all() and (one.path != other.path).any()


@pytest.mark.parametrize("batch", [None, 1])
def test_stops_at_the_first_acceptable_cost(batch):
    run = gradient_descent(*SIX, 0.01, batch=batch, target=3000)
    costs = run.table()["cost"].to_numpy()
    assert run.result.reason is Reason.TARGET_REACHED
    assert costs[-1] <= 3000 < costs[:-1].min()


def test_the_test_set_is_scaled_by_the_training_rows_and_never_learned():
    x, y = random_table(2)
    alone = gradient_descent(x[5:], y[5:], standardise=True)
    run = gradient_descent(x[5:], y[5:], standardise=True, test=(x[:5], y[:5]))
    np.testing.assert_array_equal(run.path, alone.path)
    expected = cost(run.result.unscaled, x[:5], y[:5])
    assert run.table()["test_cost"].iloc[-1] == pytest.approx(expected)


STEPS = np.arange(12.0)
AWKWARD = {
    "one point": ([3], [5]),
    "constant x": ([0.1] * 3, [4, 4, 4]),
    "constant y": (STEPS, [0.1] * 12),
    "all zero": ([0, 0], [0, 0]),
    "collinear": (np.c_[STEPS, 1.8 * STEPS + 3200, STEPS % 2, 1 - STEPS % 2], STEPS + STEPS % 2),
    "huge": (1e12 + STEPS, 1e12 * STEPS),
    "tiny": (1e-12 * STEPS, 1e-12 * (5 - STEPS)),
    "more columns than rows": (np.eye(3, 6), [1, 2, 3]),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_tables_are_fitted_exactly(name):
    x, y = AWKWARD[name]
    size = np.abs(y).max()
    np.testing.assert_allclose(least_squares(x, y, degree=2).predict(x), y, atol=1e-9 * size)
    fit = gradient_descent(x, y, standardise=True).result
    assert fit.summary().startswith("Converged")
    np.testing.assert_allclose(fit.predict(x), y, atol=1e-6 * size)
    for batch in (None, 1):
        assert gradient_descent(x, y, batch=batch).result.reason is not Reason.DIVERGED


def test_a_valley_is_not_passed_off_as_convergence():
    summary = gradient_descent(*AWKWARD["huge"]).result.summary()
    assert summary.startswith("Stalled") and "standardise" in summary


@pytest.mark.parametrize("batch", [None, 1])
@pytest.mark.parametrize("rate", [5, 1e60, 1e300])
def test_any_explosion_leaves_finite_numbers(rate, batch):
    run = gradient_descent(*SIX, rate, batch=batch)
    assert run.result.reason is Reason.DIVERGED
    assert np.isfinite(run.table().to_numpy(float)).all()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"x": [], "y": []}, "at least one row"),
        ({"y": ["cheap", "dear"]}, "only numbers"),
        ({"y": [1, 2, 3]}, "one number to predict"),
        ({"y": [1, np.nan]}, "missing"),
        ({"y": [1, 1e100]}, "too large"),
        ({"x": [1e12, 2e12], "degree": 9}, "too large"),
        ({"x": [1e-200, 2e-200], "standardise": True}, "too close"),
        ({"x": np.ones((2, 500))}, "too many"),
        ({"degree": 0}, "degree"),
        ({"ridge": -1}, "ridge"),
        ({"rate": 0}, "learning rate"),
        ({"steps": 10**9}, "steps"),
        ({"batch": 0}, "batch"),
        ({"start": [1]}, "2 numbers"),
        ({"target": np.nan}, "acceptable"),
        ({"test": [1]}, "pair"),
        ({"test": ([[1, 2]], [1])}, "columns"),
    ],
)
def test_bad_input_is_named(changes, cause):
    with pytest.raises(InputError, match=cause):
        gradient_descent(**{"x": TWO[0], "y": TWO[1], **changes})


@pytest.mark.parametrize("batch", ["many", 0, 1.5, None])
def test_affordable_steps_needs_a_whole_batch(batch):
    with pytest.raises(InputError, match="batch size"):
        affordable_steps(Problem(*TWO), batch=batch)


@pytest.mark.parametrize(("name", "degree"), [("line", 1), ("arch", 2), ("wave", 7)])
def test_made_up_trends_are_seeded_and_have_their_shape(name, degree):
    clean, noisy = load(name, 50, noise=0), load(name, 50, noise=1)
    assert Problem(clean.x, clean.y, degree).least_cost < 1e-3
    assert Problem(noisy.x, noisy.y, degree).least_cost > 1
    assert noisy.abs().max().max() < 6
    assert noisy.equals(load(name, 50, noise=1)) and not noisy.equals(load(name, 50, 1, seed=1))


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"rate": 1e-4}, "larger α"),
        ({"rate": 0.1}, "more steps"),
        ({"degree": 5, "standardise": True, "rate": 0.2}, "ridge"),
        ({"degree": 3}, "standardise"),
    ],
)
def test_running_out_of_steps_says_what_to_try(options, advice):
    assert advice in gradient_descent(*SIX, steps=20, **options).result.summary()
