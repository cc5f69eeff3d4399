"""The table's features, each a number or a category, and the query as text that names them."""

import csv
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core import InputError
from core.arrays import Floats, Ints
from core.notation import num
from core.prepare import Prepared, indicator_name

FARTHEST = 1e100


@dataclass(frozen=True)
class Feature:
    """A number has one column. A category has a 0/1 column for each of its `values`."""

    name: str
    columns: Ints
    values: tuple[str, ...]

    def of(self, x: Floats) -> Floats:
        """Each point's number, or its category's place among `values`."""
        return np.asarray(
            x[..., self.columns].argmax(-1) if self.values else x[..., self.columns[0]], float
        )

    def put(self, x: Floats, places: Floats | float) -> None:
        """The reverse of `of`. A place between two categories takes the nearer."""
        if self.values:
            nearest = np.clip(np.rint(places), 0, len(self.values) - 1)
            x[..., self.columns] = np.equal.outer(nearest, np.arange(len(self.values)))
        else:
            x[..., self.columns[0]] = places

    def text(self, point: Floats) -> str:
        place = float(self.of(point))
        return self.values[int(place)] if self.values else num(place, 6)

    def read(self, text: str) -> float:
        if self.values:
            for options in (self.values, [value.casefold() for value in self.values]):
                if found := [i for i, v in enumerate(options) if v in (text, text.casefold())]:
                    return found[0]
            raise InputError(f"{self.name} can be: {', '.join(self.values)}.")
        try:
            value = float(text.replace("−", "-").replace(",", "."))
        except ValueError:
            value = math.nan
        if not abs(value) < FARTHEST:
            raise InputError(f"Give {self.name} as a number.")
        return value


def features_of(prepared: Prepared) -> list[Feature]:
    found, sources, nominal = [], np.array(prepared.sources), prepared.nominal
    for name in dict.fromkeys(prepared.sources):
        columns = np.flatnonzero(sources == name)
        prefix = indicator_name(name, "")
        values = [prepared.columns[c].removeprefix(prefix) for c in columns if nominal[c]]
        found.append(Feature(name, columns, tuple(values)))
    return found


def typical(features: list[Feature], x: Floats) -> Floats:
    """A middle value of each number, and the commonest of each category."""
    point: Floats = np.quantile(x, 0.5, axis=0, method="lower")
    for feature in features:
        if feature.values:
            feature.put(point, float(x[:, feature.columns].sum(axis=0).argmax()))
    return point


def read_query(text: str, features: list[Feature]) -> dict[str, float]:
    """The places that “a = 1; b = red”, or “1, red” with every feature in order, stands for."""
    named, text = "=" in text, " ".join(text.splitlines()).strip()
    rows = csv.reader([text], delimiter=";" if named or ";" in text else ",", skipinitialspace=True)
    parts = [part.strip() for part in next(rows, []) if part.strip()]
    if parts and not named:
        if len(parts) != len(features):
            raise InputError(f"Give {len(features)} values, one for each column.")
        return {f.name: f.read(part) for f, part in zip(features, parts, strict=True)}
    places = {}
    for part in parts:
        for feature in features:
            rest = part.removeprefix(feature.name).lstrip()
            if part.startswith(feature.name) and rest.startswith("="):
                places[feature.name] = feature.read(rest[1:].strip())
                break
        else:
            raise InputError(f"“{part[:40]}” does not name one of the chosen columns.")
    return places


def write_query(places: Mapping[str, float], features: list[Feature]) -> str:
    parts = [
        f"{f.name} = {f.values[int(places[f.name])] if f.values else f'{places[f.name]:.15g}'}"
        for f in features
        if f.name in places
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerow(parts)
    return text.getvalue().strip()
