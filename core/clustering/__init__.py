"""Finding groups in points that have no labels."""

from core.clustering.k_means import Clusters, kmeans
from core.clustering.k_means_steps import Assign, KMeansStep, Move, Place

__all__ = ["Assign", "Clusters", "KMeansStep", "Move", "Place", "kmeans"]
