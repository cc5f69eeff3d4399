"""Collaborative filtering against scikit-surprise, on made-up ratings with four planted tastes.

Ours finds its best epoch as it goes, measuring the held-out error after each. SVD cannot, so it
is given about the number of epochs at which its error is lowest, and is not charged for the search.
"""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.race import Race
from core.datasets.ratings import planted
from core.recommender import by_neighbours, factorise, from_rows
from core.recommender.ratings import rmse

FACTORS, K = 10, 40


def make(users, items, count, seed):
    import surprise

    ratings = from_rows(planted(users, items, count, tastes=4, seed=seed)).hold_out(0.15, seed)
    training = pd.DataFrame(ratings.training._asdict())
    data = surprise.Dataset.load_from_df(training, surprise.Reader(rating_scale=(1, 5)))
    held_out = list(zip(*(column.tolist() for column in ratings.held_out), strict=True))
    return ratings, data.build_full_trainset(), held_out


def fresh(given):
    """A copy with no means or counts worked out yet."""
    return replace(given[0])


def our_factors(given):
    options = {"penalty": 2.5, "rate": 1, "epochs": 500, "item_bias": True, "patience": 3}
    return factorise(fresh(given), FACTORS, **options).result.best.held_out_error


def svd(epochs, rate, penalty, given):
    """The error is worked out later, off the clock."""
    import surprise

    model = surprise.SVD(FACTORS, epochs, lr_all=rate, reg_all=penalty, random_state=0)
    return partial(error_of, model.fit(given[1]), given[2])


def error_of(model, held_out):
    predictions = model.test(held_out)
    return rmse(np.array([p.est for p in predictions]), np.array([p.r_ui for p in predictions]))


def their_neighbours(given):
    import surprise

    options = {"name": "pearson", "min_support": 3}
    model = surprise.KNNWithMeans(K, sim_options=options, verbose=False)
    return error_of(model.fit(given[1]), given[2])


SIZES = ((200, 150, 10_000), (1000, 1500, 100_000), (6000, 3000, 1_000_000))
RACES = [
    Race(
        f"Matrix factorisation, {FACTORS} factors",
        f"{size[2]:,} ratings",
        partial(make, *size),
        our_factors,
        {
            "surprise SVD, tuned": partial(svd, 20, 0.02, 0.05),
            **({"surprise SVD": partial(svd, 65, 0.005, 0.02)} if size[2] < 10**6 else {}),
        },
        lambda ours, theirs: ours <= theirs(),
        large=size[2] == 10**6,
    )
    for size in SIZES
] + [
    Race(
        f"Neighbours, k = {K}",
        f"{size[2]:,} ratings",
        partial(make, *size),
        lambda given: by_neighbours(fresh(given), k=K).result.held_out_error,
        {"surprise KNNWithMeans": their_neighbours},
        lambda ours, theirs: abs(ours - theirs) < 0.005,
        large=size[2] > 10_000,
    )
    for size in SIZES[:2]
]
