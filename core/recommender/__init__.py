"""Collaborative filtering: predicting ratings from other people's."""

from core.recommender.factorisation import Factorised, factorise
from core.recommender.neighbour_steps import by_neighbours
from core.recommender.neighbourhood import Neighbourhood
from core.recommender.predictor import Predictor, Recommendation
from core.recommender.ratings import Ratings
from core.recommender.reading import from_matrix, from_rows, from_sheet
from core.recommender.tastes import Tastes

__all__ = [
    "Factorised",
    "Neighbourhood",
    "Predictor",
    "Ratings",
    "Recommendation",
    "Tastes",
    "by_neighbours",
    "factorise",
    "from_matrix",
    "from_rows",
    "from_sheet",
]
