"""The elbow and silhouette charts. Pressing a k on either one chooses it."""

from collections.abc import Sequence

import numpy as np

from core.clustering.quality import Choices
from core.notation import num
from playground.charts.figures import Axis, axes
from playground.charts.theme import ACCENT, INK, MARKER
from playground.player.gestures import Pointer, Tool
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Panel, Tip

PANELS = ("elbow", "silhouette")
PICK = Tool("choose", "", PANELS, "point")
NONE, WEAK = 0.25, 0.5
"""Kaufman and Rousseeuw read a mean silhouette below these as no structure, and as a weak one."""


def panels(choices: Choices, chosen: int | None, method: str) -> list[Panel]:
    """The two charts, with a ring at the `chosen` k."""
    sse, scores, best = choices.sse, choices.silhouettes, choices.best_silhouette
    verdict = f"best at k = {best}" + " (weak)" * (max(scores) < WEAK)
    verdict = verdict if max(scores) >= NONE else "no clear clusters"
    y = Axis(f"SSE of {method}", (0, 1.12 * sse[0] or 1))
    elbow = _chart(
        "elbow", f"Elbow: bends at k = {choices.elbow}", y, sse, 1, choices.elbow, chosen
    )
    y = Axis("Mean silhouette", (min(0, *scores) * 1.1, min(1.1, max(0.4, max(scores) * 1.25))))
    return [elbow, _chart("silhouette", f"Silhouette: {verdict}", y, scores, 2, best, chosen)]


def _chart(
    key: str,
    title: str,
    y: Axis,
    values: Sequence[float],
    first: int,
    best: int,
    chosen: int | None,
) -> Panel:
    ks = np.arange(first, len(values) + 1)
    heights, ticks = np.array(values)[ks - 1], ("", *map(str, range(1, len(values) + 1)))
    x = Axis("Clusters, k (press one)", (0.5, len(values) + 0.5), ticks=ticks)
    good, ringed = ks == best, ks == chosen
    layers: list[Layer] = [
        Points(ks[good], heights[good], MARKER, size=26),
        Lines(ks, heights, ACCENT, width=2.5),
        Points(ks, heights, ACCENT),
        Points(ks[ringed], heights[ringed], INK, size=18, hollow=True, outline_width=2),
        Texts(ks[ringed], heights[ringed], ["your k"] * int(ringed.sum()), INK, shift=(18, -22)),
    ]
    return Panel(key, axes(title, x, y), over=layers, description=title)


def k_at(choices: Choices, x: float) -> int:
    return min(max(round(x), 1), len(choices.sse))


def tip(choices: Choices, pointer: Pointer) -> Tip:
    k = k_at(choices, pointer.x)
    score = [f"Mean silhouette: {num(choices.silhouettes[k - 1], 3)}"] if k > 1 else []
    return Tip([f"k = {k}", f"SSE: {num(choices.sse[k - 1])}", *score])
