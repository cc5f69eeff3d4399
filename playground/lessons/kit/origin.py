"""A table before any lesson has prepared it, and the columns that a lesson might want from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from core import columns
from core.prepare import indicator_name
from core.tables import Table
from playground.lessons.kit.kinds import Text

MOST_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Origin:
    """A table, and the Python that loads it as `frame`."""

    title: str
    frame: pd.DataFrame
    script: str
    notes: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    target: str = ""
    on_plane: bool = False
    """Points that share the drawing pad's x and y, so that the user can add to them."""
    read: Table | None = None
    """For the user's own table: how it was read."""

    @property
    def as_written(self) -> pd.DataFrame:
        return self.read.original if self.read else self.frame

    @cached_property
    def numeric(self) -> list[str]:
        return columns.numeric_columns(self.frame)

    @cached_property
    def categories(self) -> list[str]:
        return columns.category_columns(self.frame)

    @cached_property
    def texts(self) -> list[str]:
        return columns.text_columns(self.frame)

    @cached_property
    def suggested(self) -> list[str]:
        return list(self.features) or columns.suggest_columns(self.frame)

    @cached_property
    def gaps(self) -> dict[str, int]:
        """How many cells each column lacks."""
        return {str(name): len(column) - column.count() for name, column in self.frame.items()}

    @cached_property
    def dull(self) -> set[str]:
        """The numeric columns that are mostly one value, and so make a poor axis."""
        head = self.frame[self.numeric].head(2000)
        return set(head.columns[(head == head.median()).mean() > 0.6])

    def prepared_names(self, chosen: Sequence[str]) -> list[str]:
        """What the chosen columns are called once each category has become several."""
        return [
            name
            for source in chosen
            for name in (
                [source]
                if source not in self.categories
                else [
                    indicator_name(source, v) for v in sorted(self.frame[source].dropna().unique())
                ]
            )
        ]

    @cached_property
    def _labels(self) -> dict[str, int]:
        names = self._target_first(columns.label_columns(self.frame, MOST_CLASSES))
        return {name: self.frame[name].nunique() for name in names}

    def labels(self, most: int) -> list[str]:
        """The columns with 2 to `most` different values, the likeliest label first."""
        return [name for name, distinct in self._labels.items() if distinct <= most]

    def quantities(self) -> list[str]:
        """The columns whose number could be predicted, the likeliest first."""
        return self._target_first(self.suggested[::-1] + self.numeric, among=self.numeric)

    def _target_first(self, names: list[str], among: Sequence[str] | None = None) -> list[str]:
        found = [name for name in dict.fromkeys(names) if among is None or name in among]
        return sorted(found, key=lambda name: name != self.target)


@dataclass(frozen=True)
class TableColumn(Text):
    """The name of a column of the table. The data panel offers those that `among` lists."""

    longest: int = 1000
    among: Callable[[Origin], Sequence[str]] = lambda origin: list(origin.frame.columns)

    def chosen(self, value: str, origin: Origin) -> str:
        """The user's choice if this table has it, or else the first on offer, if any."""
        offered = self.among(origin)
        return value if value in offered else next(iter(offered), "")
