"""Small tables for working through a classifier by hand."""

from dataclasses import replace
from typing import Any

from core.datasets.kinds import DataSet, typed

_MADE_UP = "These points are made up. They are not real measurements."
_DAYS = """
    sunny hot high false no         sunny hot high true no          overcast hot high false yes
    rainy mild high false yes       rainy cool normal false yes     rainy cool normal true no
    overcast cool normal true yes   sunny mild high false no        sunny cool normal false yes
    rainy mild normal false yes     sunny mild normal true yes      overcast mild high true yes
    overcast hot normal false yes   rainy mild high true no
"""
_WEATHER = ("outlook", "temperature", "humidity", "windy", "play")

_TIE: dict[str, list[Any]] = {
    "x": [1, -2, 0, 0, -4, 4],
    "y": [0, 0, 3, -3, 2, -2],
    "class": [*"BAABAB"],
}
# Their covariance is exactly [[1, 0.9], [0.9, 1]].
_SLANT: dict[str, list[Any]] = {
    "x": [1.0, 0.5, -1.5, -1.4, -1.0, -0.8, 0.4, 0.7, 0.9, 1.2],
    "y": [1.0, -0.5, -1.6, -0.8, -0.7, -1.1, 0.8, 1.0, 0.5, 1.4],
    "class": [*"ABBAABAABA"],
}

SETS: dict[str, DataSet] = {
    "tie": replace(typed("Ties", _MADE_UP, _TIE, "class"), on_plane=True),
    "slant": typed("Points along a slant", _MADE_UP, _SLANT, "class"),
    "six_points": typed(
        "Six points (Ng)",
        "A made-up example from Andrew Ng's Machine Learning Specialization.",
        {"x₁": [0.5, 1, 1.5, 3, 2, 1], "x₂": [1.5, 1, 0.5, 0.5, 2, 2.5], "y": [0, 0, 0, 1, 1, 1]},
        "y",
    ),
    "weather": typed(
        "Weather (categories)",
        "Fourteen made-up days from Ross Quinlan (1986), as named in Weka's weather.nominal.",
        {name: _DAYS.split()[i :: len(_WEATHER)] for i, name in enumerate(_WEATHER)},
        "play",
    ),
}
