import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from core import InputError
from core.descent import LANDSCAPES, METHODS, landscape, minimise
from core.run import Reason

every_function = pytest.mark.parametrize(
    ("name", "variables"), [(name, n) for name in LANDSCAPES for n in (1, 2)]
)


def random_places(land, count):
    return np.random.default_rng(0).uniform(*np.transpose(land.window), (count, len(land.window)))


@every_function
def test_slopes_match_finite_differences(name, variables):
    land = landscape(name, variables)
    for place in random_places(land, 10):
        expected = approx_fprime(place, lambda p: land.heights([p])[0])
        np.testing.assert_allclose(minimise(name, place, steps=0).slopes[0], expected, atol=1e-5)


@every_function
def test_the_marked_points_are_the_lowest(name, variables):
    land = landscape(name, variables)
    places = random_places(land, 2000)
    best = places[land.heights(places).argmin()]
    found = minimize(lambda p: land.heights([p])[0], best, tol=1e-9)
    np.testing.assert_allclose(land.heights(land.lowest), found.fun, atol=1e-9)


@pytest.mark.parametrize("method", METHODS)
@every_function
def test_steps_match_scikit_learns_optimisers(name, variables, method):
    land = landscape(name, variables)
    walk, x = minimise(name, land.start, method, 0.005, 25, beta=0.8), np.array(land.start, float)
    peer = SGDOptimizer([x], 0.005, momentum=0.8 * (method == "momentum"), nesterov=False)
    if method == "adam":  # theirs adds ε before correcting s, so it is left out
        peer = AdamOptimizer([x], 0.005, beta_1=0.8, epsilon=1e-30)
    for t in range(25):
        peer.update_params([x], [minimise(name, x, steps=0).slopes[0]])
        np.testing.assert_allclose(walk.path[t + 1], x, atol=1e-5)


@pytest.mark.parametrize(
    ("method", "formula", "code"),
    [
        ("plain", ("g = f′(x) = 4.8", "x = 2.4 − 0.1 × 4.8 = 1.92"), "PLAIN"),
        ("momentum", ("v = 0.9 × 6 + 4.8 = 10.2", "x = 2.4 − 0.1 × 10.2 = 1.38"), "MOMENTUM"),
        ("adam", ("g = 5.8, v̂ = 5.895, √ŝ = 5.901", "x = 2.9 − 0.1 × 5.895 / 5.901 = 2.8"), "ADAM"),
    ],
)
def test_the_second_step_is_worked_beside_its_code(method, formula, code):
    walk = minimise("bowl", 3, method, 0.1)
    assert walk[2].explain().formula == formula
    assert code in walk.source(2).text.splitlines()[walk.source(2).marked[0]]


@pytest.mark.parametrize(
    ("name", "start", "words"),
    [
        ("bowl", (1, 1), "Reached a global minimum"),
        ("minima", 3, "Stuck at a local minimum"),
        ("saddle", 1, "Stuck at a saddle"),
        ("saddle", (1, 0), "Stuck at a saddle"),
        ("plateau", 5, "Stuck at a plateau"),
        ("minima", 0.8732, "Stuck at a peak"),
        ("valley", 2, "keeps overshooting"),
        ("plateau", 3.2, "Try more steps"),
    ],
)
def test_the_ending_says_what_kind_of_place_it_is(name, start, words):
    if "peak" in words:
        start = minimize(lambda p: -landscape(name).heights(p)[0], start, tol=1e-9).x
    assert words in minimise(name, start).result.summary()


@pytest.mark.parametrize("method", METHODS)
@every_function
def test_an_explosion_leaves_finite_numbers(name, variables, method):
    walk = minimise(name, [9999] * variables, method, rate=10**6, steps=50)
    assert np.isfinite(walk.table().to_numpy(float)).all()
    assert walk.result.summary()


def test_the_bowls_limit_is_one():
    reasons = [minimise("bowl", 3, rate=rate).result.reason for rate in (0.99, 1, 1.01)]
    assert reasons == [Reason.CONVERGED, Reason.LIMIT_REACHED, Reason.DIVERGED]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"function": "hill"}, "Choose one of"),
        ({"method": "luck"}, "Choose one of"),
        ({"start": []}, "at least one"),
        ({"start": (1, 2, 3)}, "one or two"),
        ({"start": 1e9}, "within"),
        ({"start": np.nan}, "missing"),
        ({"rate": 0}, "learning rate"),
        ({"beta": 1}, "β"),
        ({"steps": -1}, "steps"),
    ],
)
def test_bad_input_is_named(changes, cause):
    with pytest.raises(InputError, match=cause):
        minimise(**{"function": "bowl", "start": 1, **changes})
