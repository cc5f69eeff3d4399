"""What a network gets right and wrong, on screen and as files."""

import numpy as np
import pandas as pd

from core.network import Network
from core.notation import num
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.theme import ACCENT, MUTED, tint
from playground.lessons.kit.plane import MOST_SHOWN
from playground.lessons.network.work import Work
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Panel, Table, Tip

KEY = "results"


class Confusion:
    """How many points of each true class were put in each class."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._inputs, self._answers = work.inputs[work.marked], work.answers[work.marked]

    def table(self, t: int) -> Table:
        names, given = self._work.output_names, self._work.predictions(t, self._inputs)
        counts = np.bincount(self._answers * len(names) + given, minlength=len(names) ** 2)
        rows = zip(names, counts.reshape(len(names), -1).tolist(), strict=True)
        return Table(
            KEY,
            f"Confusion matrix ({self._work.marked_name})",
            ["True ↓  Predicted →", *names],
            [[name, *map("{:,}".format, row)] for name, row in rows],
        )


class Fit:
    """Each predicted number against the true one."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._rows = work.marked[:: 1 + len(work.marked) // MOST_SHOWN]
        self._inputs, self._answers = work.inputs[self._rows], work.answers[self._rows]

    def panel(self) -> Panel:
        span, name = span_of(self._answers, 0.15), self._work.data.target
        x, y = Axis(f"True {name}", span), Axis(f"Predicted {name}", span)
        legend = (
            Key(f"{self._work.marked_name.title()} point", ACCENT),
            Key("Exact", MUTED, "dash"),
        )
        exact = Lines(span, span, MUTED, dash=(4, 4))
        figure = axes("Predictions", x, y, legend)
        return Panel(KEY, figure, under=[exact], description="Predicted against true values")

    def layers(self, t: int) -> list[Layer]:
        given = self._work.predictions(t, self._inputs)
        return [Points(self._answers, given, tint(ACCENT, 0.7), size=7)]

    def hover(self, pointer: Pointer) -> Tip | None:
        given = self._work.predictions(pointer.step, self._inputs)
        if (i := pointer.nearest(self._answers, given)) is None:
            return None
        name = self._work.data.name_of(self._rows[i])
        return Tip([name, f"True: {num(self._answers[i])}", f"Predicted: {num(given[i])}"])


def predictions(work: Work, t: int) -> pd.DataFrame:
    given = work.predictions(t, work.inputs)
    results = {"prediction": given if work.units else np.array(work.data.classes[0])[given]}
    if not work.units:
        results["probability"] = work.run.epoch(t).network.outputs(work.inputs).max(axis=1)
    results["used for"] = np.where(work.is_test, "testing", "training")
    return work.data.with_results(results)


def weights(work: Work, network: Network) -> pd.DataFrame:
    """A row for each weight and bias. They act on the inputs as the network sees them: scaled."""
    names = [
        work.input_names,
        *([f"neuron {j + 1}" for j in range(size)] for size in network.sizes[1:-1]),
        work.output_names,
    ]
    rows = [
        (layer + 1, source, target, value)
        for layer, (w, b) in enumerate(zip(network.weights, network.biases, strict=True))
        for source, row in zip([*names[layer], "(bias)"], [*w, b], strict=True)
        for target, value in zip(names[layer + 1], row, strict=True)
    ]
    return pd.DataFrame(rows, columns=["layer", "from", "to", "weight"])
