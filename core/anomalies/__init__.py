"""Finding the rows that do not look like the rest."""

from core.anomalies.detector import Detector
from core.anomalies.methods import METHODS, fit_detector
from core.anomalies.ranking import Marks, Ranking
from core.anomalies.steps import Anomalies, Flag
from core.anomalies.threshold import detect

__all__ = ["METHODS", "Anomalies", "Detector", "Flag", "Marks", "Ranking", "detect", "fit_detector"]
