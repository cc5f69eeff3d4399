"""Finding groups in points that have no labels."""

from core.clustering.density import DenseClusters, dbscan
from core.clustering.hierarchy import Hierarchy, agglomerative
from core.clustering.k_means import Clusters, kmeans
from core.clustering.k_means_steps import Assign, KMeansStep, Move, Pick, Place
from core.clustering.mixture import SoftClusters, gaussian_mixture
from core.clustering.portraits import profiles
from core.clustering.quality import agreement, choose_k, silhouette
from core.clustering.radius import suggest_radius
from core.clustering.words import weigh_words

__all__ = [
    "Assign",
    "Clusters",
    "DenseClusters",
    "Hierarchy",
    "KMeansStep",
    "Move",
    "Pick",
    "Place",
    "SoftClusters",
    "agglomerative",
    "agreement",
    "choose_k",
    "dbscan",
    "gaussian_mixture",
    "kmeans",
    "profiles",
    "silhouette",
    "suggest_radius",
    "weigh_words",
]
