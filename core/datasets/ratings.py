"""Made-up ratings, from planted tastes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats, real_number, whole_number
from core.datasets.kinds import DataSet

if TYPE_CHECKING:
    import pandas as pd

CREDIT = "Made up by the computer from planted tastes. These are not real people's ratings."
FILMS = {
    "Space battle": (1.0, 0.1, 0.2),
    "Car chase": (0.9, -0.4, -0.3),
    "Spy thriller": (0.7, -0.8, 0.3),
    "War story": (0.2, -1.0, 0.1),
    "Courtroom drama": (-0.4, -0.9, 0.2),
    "Sad love story": (-0.9, -0.5, -0.2),
    "Nature film": (-1.0, 0.0, 0.4),
    "Wedding comedy": (-0.8, 0.6, -0.2),
    "School musical": (-0.4, 0.9, -0.4),
    "Animal cartoon": (0.1, 1.0, 0.3),
    "Pirate comedy": (0.6, 0.8, 0.0),
    "Superhero film": (0.9, 0.5, 0.1),
}
"""How much action and how much comedy each has, and how much everyone likes it."""
MOST_CELLS = 20_000_000


def planted(
    users: int, items: int, ratings: int, tastes: int = 2, noise: float = 0.5, seed: int = 0
) -> pd.DataFrame:
    """Rows of user, item and 1 to 5 stars. As in life, a few users and items have the most."""
    users = whole_number(users, "The number of users", 1, MOST_CELLS)
    items = whole_number(items, "The number of items", 1, MOST_CELLS // users)
    ratings = whole_number(ratings, "The number of ratings", 1, users * items)
    tastes = whole_number(tastes, "The number of tastes", 1, 100)
    noise = real_number(noise, "The noise", 0, 10)
    rng = np.random.default_rng(whole_number(seed, "The seed"))
    traits = np.c_[rng.normal(0, 0.8 / tastes**0.5, (items, tastes)), rng.normal(0, 0.4, items)]
    likelihood = np.outer(rng.lognormal(0, 0.8, users), rng.lognormal(0, 1, items))
    titles = [f"Item {i + 1}" for i in range(items)]
    return _rate(titles, traits, likelihood, ratings, noise, rng)


def _rate(
    titles: list[str],
    traits: Floats,
    likelihood: Floats,
    ratings: int,
    noise: float,
    rng: np.random.Generator,
) -> pd.DataFrame:
    import pandas as pd

    users = len(likelihood)
    tastes = np.c_[rng.normal(0, 1, (users, traits.shape[1] - 1)), np.ones(users)]
    # Each cell waits a random time, shorter for a likelier one, and the first to come are rated.
    waits = rng.exponential(size=likelihood.shape) / likelihood
    cells = np.sort(np.argpartition(waits.ravel(), ratings - 1)[:ratings])
    user, item = np.divmod(cells, len(titles))
    liking = (tastes[user] * traits[item]).sum(axis=1) + rng.normal(0, 0.3, users)[user]
    stars = np.clip(np.rint(3.2 + liking + rng.normal(0, noise, ratings)), 1, 5).astype(int)
    who = pd.Categorical.from_codes(user, pd.Index([f"User {u + 1}" for u in range(users)]))
    what = pd.Categorical.from_codes(item, pd.Index(titles))
    return pd.DataFrame({"user": who, "item": what, "rating": stars})


def _films(users: int, share: float) -> pd.DataFrame:
    traits, evenly = np.array(list(FILMS.values())), np.ones((users, len(FILMS)))
    rng = np.random.default_rng(0)
    return _rate(list(FILMS), traits, evenly, round(share * evenly.size), 0.3, rng)


def _survey(*_: object) -> pd.DataFrame:
    sheet = _films(22, 0.85).pivot(index="user", columns="item", values="rating")
    return sheet.rename(columns=str, index=str).reset_index().rename_axis(columns=None)


SETS: dict[str, DataSet] = {
    "films": DataSet(
        "Made-up film ratings", CREDIT, (), "rating", False, lambda *_: _films(48, 0.7)
    ),
    "film_survey": DataSet("A made-up class survey", CREDIT, tuple(FILMS), "user", False, _survey),
    "many_ratings": DataSet(
        "100,000 made-up ratings",
        CREDIT,
        (),
        "rating",
        False,
        lambda *_: planted(1000, 1500, 100_000, tastes=4),
    ),
}
