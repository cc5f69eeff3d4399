"""The anomalies page's settings."""

from dataclasses import dataclass
from typing import Any

from core.anomalies import METHODS
from playground.lessons.kit.data import data_choice
from playground.lessons.kit.kinds import Choice, Number, Text, whole
from playground.lessons.kit.plane import PlaneSettings
from playground.lessons.kit.settings import setting

RULES = {"share": "By share of rows", "value": "By value", "best": "For the best F1"}
WIDTHS = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5)


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = data_choice("strays", "slanted", "hollow", "gang", "servers", "penguins", "wine")
    method: str = setting("features", "Method", Choice(METHODS))
    width: float = setting(
        1,
        "Bandwidth, h (× Scott's rule)",
        Number(WIDTHS[0], WIDTHS[-1], stops=WIDTHS),
        "Scott's rule suggests a width for the bumps from the data's spread and size.",
        when=lambda settings: settings.method == "kernel",
    )
    k: int = setting(
        5, "Neighbours, k", whole(1, 30), when=lambda settings: settings.method == "knn"
    )
    rule: str = setting("share", "Choose ε", Choice(RULES), "You can also drag ε on the charts.")
    share: float = setting(
        2, "Rows flagged (%)", Number(0, 30, 0.5), when=lambda settings: settings.rule == "share"
    )
    epsilon: str = setting(
        "0.001",
        "Threshold, ε",
        Text(40),
        "A density below this is flagged, or a distance above it. 2e-5 means 2 × 10⁻⁵.",
        when=lambda settings: settings.rule == "value",
    )
    anomaly: str = setting(
        "",
        "Group that is anomalous",
        Text(200),
        "One of the known groups. Left empty, it is the much rarer of two.",
        place="more",
    )


def follow(before: Settings, after: Settings, step: int) -> dict[str, Any]:
    """A value of ε means nothing to another method or other data, which may also lack labels."""
    other_data = after.data != before.data
    stale = other_data or (after.rule == "value" and after.method != before.method)
    return {"rule": "share"} if stale and after.rule != "share" else {}
