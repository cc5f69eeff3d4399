"""The capacity experiment: the share of patterns that survive, as more are stored."""

from core.hopfield import Capacity, Load, expected_stable
from core.hopfield.experiment import NEARLY, pattern_counts
from core.notation import count, num, percent
from core.recorder import RecordedRun
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import BLUE, MUTED, ORANGE, SHAPES
from playground.lessons.hopfield.settings import Settings
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import END, Board, Frame, Panel, Scene, Tip

KEY = "capacity"
LIMIT = 0.138
"""Amit, Gutfreund and Sompolinsky's limit on patterns for each unit."""
CURVES = {
    "stable": Key("Exactly stable", BLUE, SHAPES[0]),
    "nearly": Key(f"Stays within {percent(NEARLY)}", ORANGE, SHAPES[1]),
}


class CapacityScene(Scene):
    speed, opening = 5, END
    caption = "The patterns are random, made up by the computer."

    def __init__(self, run: RecordedRun[Capacity], settings: Settings) -> None:
        self.runs, self._run, self._settings = [run], run, settings
        self._counts = list(pattern_counts(settings.units))

    def board(self) -> Board:
        units, counts = self._settings.units, self._counts
        x, y = (
            Axis("Patterns stored", (0, counts[-1] * 1.03)),
            Axis("Share of patterns", (-0.04, 1.06)),
        )
        legend = (*CURVES.values(), Key("Stable, in theory", MUTED, "dash"))
        under: list[Layer] = [
            Lines(counts, [expected_stable(units, p) for p in counts], MUTED, dash=(3, 4)),
            Lines([LIMIT * units] * 2, [0, 1.06], MUTED, width=1),
            Texts(
                [LIMIT * units], [0.06], [f"{LIMIT} × {units}"], MUTED, align="left", shift=(6, 0)
            ),
        ]
        figure = axes(f"How many patterns fit in {units} units?", x, y, legend)
        return Board([Panel(KEY, figure, under=under, description="Patterns kept, by load")])

    def frame(self, t: int) -> Frame:
        layers: list[Layer] = []
        for field, key in CURVES.items():
            shares = self._run.curve(field, until=t)[1]
            counts = self._counts[: len(shares)]
            layers += [
                Lines(counts, shares, key.colour),
                Points(counts, shares, key.colour, shape=key.shape),
            ]
        return Frame({KEY: layers})

    def hover(self, pointer: Pointer) -> Tip | None:
        load = self._run.at(min(round(pointer.x / self._counts[0]) - 1, pointer.step))
        assert isinstance(load, Load)
        shares = [f"{key.label}: {num(getattr(load, field), 2)}" for field, key in CURVES.items()]
        return Tip([count(load.patterns, "pattern"), *shares])

    def script(self, t: int) -> str:
        units, trials, seed = self._settings.units, self._settings.trials, self._settings.seed
        return f"from core.hopfield import capacity\n\nrun = capacity({units=}, {trials=}, {seed=})"
