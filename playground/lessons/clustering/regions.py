"""Voronoi regions: the part of the plane that is nearest to each centre."""

from playground.player.scene import Span

Place = tuple[float, float]


def voronoi(centres: list[Place], x: Span, y: Span, unit: Place) -> list[list[Place]]:
    """Each centre's corners within a box. `unit` is what counts as 1 along each axis.

    Of two centres in one place, the first has the region, as it wins the ties.
    """
    regions = []
    for c, (here_x, here_y) in enumerate(centres):
        corners = [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]
        for other, (there_x, there_y) in enumerate(centres):
            away = (there_x - here_x) / unit[0] / unit[0], (there_y - here_y) / unit[1] / unit[1]
            if any(away):
                corners = _clip(corners, ((here_x + there_x) / 2, (here_y + there_y) / 2), away)
            elif other < c:
                corners = []
        regions.append(corners)
    return regions


def _clip(corners: list[Place], through: Place, away: Place) -> list[Place]:
    """The part of a convex shape that is behind a line."""
    beyond = [(x - through[0]) * away[0] + (y - through[1]) * away[1] for x, y in corners]
    kept = []
    for i, (x, y) in enumerate(corners):
        if (beyond[i - 1] > 0) != (beyond[i] > 0):
            (last_x, last_y), share = corners[i - 1], beyond[i] / (beyond[i] - beyond[i - 1])
            kept.append((x + share * (last_x - x), y + share * (last_y - y)))
        if beyond[i] <= 0:
            kept.append((x, y))
    return kept
