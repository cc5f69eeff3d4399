from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.datasets import load
from core.datasets.ratings import planted
from core.recommender import by_neighbours, factorise, from_matrix, from_rows, from_sheet
from core.recommender.tastes import measure
from core.run import Reason

FILMS = from_rows(load("films")).hold_out(0.15)


def sparse_matrix(seed, shape=(9, 8), blank=0.3):
    rng = np.random.default_rng(seed)
    return np.where(rng.random(shape) < blank, np.nan, rng.uniform(0, 5, shape))


def everything(model):
    return model.predictions(*map(np.arange, (len(model.ratings.users), len(model.ratings.items))))


@pytest.mark.parametrize("standardise", [False, True])
def test_cost_and_slopes_match_the_definition(standardise):
    matrix = sparse_matrix(0)
    run = factorise(from_matrix(matrix), 3, epochs=4, standardise=standardise, item_bias=True)
    model, centred = run.result.model, matrix - np.nanmean(matrix, axis=0)
    scale = np.sqrt(np.nanmean(centred**2)) if standardise else 1

    def cost(m):
        errors = m.w @ m.x.T + m.b[:, None] + m.c - centred / scale
        return (np.nansum(errors**2) + 0.7 * sum((p**2).sum() for p in (m.w, m.x, m.b, m.c))) / 2

    fit = measure(model, 0.7)
    assert fit.cost == pytest.approx(cost(model))
    for name in "wxbc":
        values = getattr(model, name)
        for nudge in 1e-6 * np.eye(values.size).reshape(-1, *values.shape):
            up, down = (cost(replace(model, **{name: values + d})) for d in (nudge, -nudge))
            slope = getattr(fit, f"d{name}")[nudge > 0][0]
            assert slope == pytest.approx((up - down) / 2e-6, abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_matrix_is_recovered(seed):
    rng = np.random.default_rng(seed)
    truth = 3 + rng.normal(0, 0.8, (40, 2)) @ rng.normal(0, 0.8, (2, 30)) + rng.normal(0, 0.3, 30)
    ratings = from_matrix(np.where(rng.random(truth.shape) < 0.5, np.nan, truth))
    model = factorise(ratings, penalty=0, rate=0.3, epochs=800, item_bias=True).result.model
    np.testing.assert_allclose(everything(model), np.clip(truth, *ratings.span), atol=0.01)


def test_errors_are_those_of_the_predictions_and_held_out_ratings_teach_nothing():
    result = factorise(FILMS, factors=8, penalty=0, rate=0.3, epochs=200).result
    predicted = everything(result.model)
    errors = (result.last.training_error, result.last.held_out_error)
    for (user, item, value), error in zip((FILMS.training, FILMS.held_out), errors, strict=True):
        assert error == pytest.approx(np.sqrt(np.mean((predicted[user, item] - value) ** 2)))
    assert result.best.held_out_error < result.last.held_out_error < FILMS.baseline_error
    other = FILMS.entries._replace(value=np.where(FILMS.held, 99, FILMS.entries.value))
    for method in (factorise, by_neighbours):
        ours, theirs = (method(r).result.model for r in (FILMS, replace(FILMS, entries=other)))
        np.testing.assert_array_equal(everything(ours), everything(theirs))


def test_patience_outlasts_the_slow_start():
    ratings = from_rows(planted(150, 100, 6000, tastes=3)).hold_out(0.2)
    early, whole = (factorise(ratings, 6, epochs=200, patience=p).result for p in (3, None))
    assert early.reason is Reason.CONVERGED
    assert early.best.held_out_error == whole.best.held_out_error < 0.8 * ratings.baseline_error


def test_standardising_makes_the_scale_irrelevant():
    matrix = sparse_matrix(1)
    small, large = (factorise(from_matrix(matrix * s), standardise=True).result for s in (1, 1000))
    np.testing.assert_allclose(everything(small.model) * 1000, everything(large.model))
    wild = factorise(from_matrix(matrix * 100_000), rate=100).result
    assert wild.reason is Reason.DIVERGED
    assert np.isfinite(wild.last.cost)


@pytest.mark.parametrize("seed", range(4))
def test_neighbours_match_a_plain_calculation(seed):
    matrix = sparse_matrix(seed, (12, 9))
    similar = pd.DataFrame(matrix.T).corr(min_periods=3).fillna(0).to_numpy() * (1 - np.eye(12))
    means, expected = np.nanmean(matrix, axis=1), np.empty(matrix.shape)
    for user, item in np.ndindex(matrix.shape):
        raters = [v for v in range(12) if similar[user, v] > 0 and not np.isnan(matrix[v, item])]
        near = sorted(raters, key=lambda v: -similar[user, v])[:3]
        shift = (
            np.average((matrix[:, item] - means)[near], weights=similar[user, near]) if near else 0
        )
        expected[user, item] = means[user] + shift
    run = by_neighbours(from_matrix(matrix), "User 2", k=3)
    np.testing.assert_allclose(run[0].similarity, similar[1], atol=1e-9)
    kept = np.clip(expected, np.nanmin(matrix), np.nanmax(matrix))
    np.testing.assert_allclose(everything(run.result.model), kept)


def test_the_neighbours_shown_are_those_used_even_with_ties():
    steps = [s for s in by_neighbours(FILMS, "User 3", k=2, overlap=2) if hasattr(s, "prediction")]
    assert steps
    for step in steps:
        shift = np.average(step.near.offsets, weights=step.near.similarities)
        assert step.prediction == pytest.approx(FILMS.user_means[2] + shift)
    result, (user, item, value) = by_neighbours(FILMS).result, FILMS.held_out
    errors = everything(result.model)[user, item] - value
    assert result.held_out_error == pytest.approx(np.sqrt(np.mean(errors**2)))


@pytest.mark.parametrize("method", [factorise, by_neighbours])
def test_users_and_items_with_no_ratings(method):
    model = method(from_matrix([[5, 0, None], [3, 2, None], [None] * 3])).result.model
    picks = model.recommend("User 3")
    assert [pick[:2] for pick in picks] == [("Item 1", 4), ("Item 3", 2.5), ("Item 2", 1)]
    assert "Nobody has rated it" in picks[1].reason
    assert len(model.table()) == 5
    assert method(from_matrix([[2]])).result.model.predict("User 1", "Item 1") == 2


@pytest.mark.parametrize("method", [factorise, by_neighbours])
def test_a_newcomer_is_offered_what_suits_them(method):
    likes = {
        "Wedding comedy": 5,
        "Nature film": 5,
        "Car chase": 1,
        "Spy thriller": 1,
        "War story": 2,
    }
    ratings = FILMS.changed([("You", *like) for like in likes.items()], ["You"])
    picks = method(ratings).result.model.recommend("You", 12)
    order = [pick.item for pick in picks]
    assert not set(order) & set(likes)
    assert order.index("Sad love story") < order.index("Space battle")
    assert all(pick.reason.endswith(".") for pick in picks)


def test_rows_and_sheets_agree_and_a_blank_is_not_zero():
    sheet = pd.DataFrame({"who": ["a", "b"], "x": [0, None], "y": [4, 2], "note": ["hi", "ok"]})
    rows = sheet.melt("who", ["x", "y"], "item", "rating")
    for ratings in (from_sheet(sheet, "who"), from_rows(rows, "who")):
        assert (ratings.item_means.tolist(), ratings.item_counts.tolist()) == ([0, 3], [1, 2])
        assert "left out" in ratings.notes[0]
        assert ratings.changed([("a", "x", None), ("b", "x", 1)]).item_means[0] == 1


def test_repeats_are_refused_or_noted():
    rows = pd.DataFrame({"user": [*"aba"], "item": [*"xxx"], "rating": [1, 3, 4]})
    with pytest.raises(InputError, match="“a” rated “x” more than once"):
        from_rows(rows)
    assert from_rows(rows, repeats="last").user_means.tolist() == [4, 3]
    assert "mean is used" in from_rows(rows, repeats="mean").notes[0]


def test_storage_is_sparse():
    ids = np.arange(50_000)
    ratings = from_rows(pd.DataFrame({"user": ids, "item": ids, "rating": ids % 5}))
    assert factorise(ratings, epochs=1).result.model.predict(7, 3) == 3


@pytest.mark.parametrize(
    "call",
    [
        *(lambda m=m: from_matrix(m) for m in ([], [[]], [[None]], [[1], [1, 2]], [["a"]])),
        lambda: from_matrix([[np.inf]]),
        lambda: from_rows(pd.DataFrame({"user": [1], "item": [1], "rating": ["good"]})),
        lambda: from_rows(pd.DataFrame({"user": [], "item": [], "rating": []})),
        lambda: from_rows(pd.DataFrame({"user": [1]})),
        lambda: from_sheet(pd.DataFrame({"x": ["good", "bad"]})),
        lambda: from_sheet(pd.DataFrame({"x": [1, 2, "bad"]})),
        *(lambda w=w: from_sheet(pd.DataFrame({"x": [1]}), without=w) for w in (([],), 3, "x")),
        lambda: FILMS.changed([("Nobody", "Car chase", 1)]),
        lambda: FILMS.changed([("User 1", "Car chase", np.nan)]),
        lambda: FILMS.hold_out(2),
        lambda: factorise([[1]]),
        lambda: factorise(FILMS, factors=0),
        lambda: factorise(FILMS, penalty=-1),
        lambda: by_neighbours(FILMS, k=0),
        lambda: by_neighbours(FILMS, "Nobody"),
        lambda: planted(2, 2, 5),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(InputError, match=r"\. \w.*\.$"):
        call()
