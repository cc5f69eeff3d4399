"""Density estimation: a bump on every point, beside a histogram, one Gaussian and k-NN."""

import numpy as np

from core.density import Bandwidths
from core.gaussians import fit_gaussian
from core.kernels import kernel_density
from core.run import Reason
from playground.lessons.density.scene import DensityScene
from playground.lessons.density.settings import Settings
from playground.lessons.density.work import Estimating, start
from playground.lessons.kit.data import Wants
from playground.lessons.kit.lesson import Lesson, Preset
from playground.lessons.kit.plane import pad

LINE = np.linspace(-6, 6, 1201)


def _peaks(work: Estimating) -> int:
    rises = np.diff(work.build.result.estimate.log_density(LINE)) > 0
    return int(np.count_nonzero(rises[:-1] & ~rises[1:]))


def _tried(work: Estimating) -> Bandwidths:
    assert work.search
    return work.search.result


def _gaussian_peaks_in_the_valley(work: Estimating) -> bool:
    bell, estimate = fit_gaussian(work.points), work.build.result.estimate
    return bool(estimate.density(bell.mean)[0] < estimate.density(LINE).max() / 2)


def _seen_flatters_the_narrowest(work: Estimating) -> bool:
    tried = _tried(work)
    flattered = max(tried.trials, key=lambda trial: trial.seen) is tried.trials[0]
    return flattered and tried.reason is Reason.COMPLETED


def _only_kernels_part_the_moons(work: Estimating) -> bool:
    estimate, gap = kernel_density(work.points, work.options["bandwidth"]), [[0, 0]]
    bell = fit_gaussian(work.points)
    empty = estimate.density(gap)[0] < np.median(estimate.density(work.points)) / 10
    return bool(empty and bell.density(gap)[0] > 0.99 * bell.density(work.points).max())


PRESETS: list[Preset[Estimating]] = [
    Preset(
        "Two groups",
        {},
        "Press Play to add the bumps. Why is one Gaussian a poor estimate here?",
        "It can only have one peak, and puts it between the two groups, where points are scarce. "
        "A sum of bumps can have as many peaks as the data needs.",
        _gaussian_peaks_in_the_valley,
    ),
    Preset(
        "Three points by hand",
        {
            "data": "three_points",
            "standardise": "off",
            "bandwidth": 1,
            "at": (1,),
            "bins": 3,
            "k": 2,
        },
        "The points are 0, 1 and 3, and h = 1. What is the density at x = 1?",
        "The three bumps have heights 0.2420, 0.3989 and 0.0540 there. Their mean is 0.231635.",
        lambda w: round(w.build.result.density, 6) == 0.231635,
    ),
    Preset(
        "Too narrow",
        {"bandwidth": 0.05},
        "Does a smaller h give a more exact estimate?",
        "No. It grows over a dozen spikes that describe these forty points, and says that new "
        "points can hardly fall between them. That is overfitting.",
        lambda w: _peaks(w) > 12,
        fails=True,
    ),
    Preset(
        "Too wide",
        {"bandwidth": 3},
        "How many groups does this estimate show?",
        "Only one. Bumps this wide blur the two groups together. That is underfitting.",
        lambda w: _peaks(w) == 1,
        fails=True,
    ),
    Preset(
        "Let the data choose h",
        {"choose": "held-out"},
        "Why must each point be held out when we ask how likely it is?",
        "A point that has been seen sits on the peak of its own bump, so the narrowest h would "
        "win. A held-out point is like a new one, and is likeliest with an h in between.",
        _seen_flatters_the_narrowest,
    ),
    Preset(
        "Moons in two dimensions",
        {
            "data": "moons",
            "rows": 300,
            "noise": 0.2,
            "dimensions": 2,
            "choose": "held-out",
            "bins": 12,
        },
        "The very middle of the picture is empty. Which estimates know that?",
        "The kernel estimate follows both moons and is low between them, as are the histogram and "
        "k-NN. One Gaussian has its peak right there.",
        _only_kernels_part_the_moons,
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    data=Wants(most_rows=1000),
    start=start,
    draw=DensityScene,
    idle=pad,
    presets=PRESETS,
    idea=(
        "A density P(x) says how thickly points fall near x: the area under it between two values "
        "is the chance of landing there. The kernel estimate puts a bump K of area 1 on each of "
        "the N points and takes their mean, P(x) = 1/N Σ K(x, xᵢ). The bandwidth h sets how wide "
        "the bumps are.",
        "A histogram counts the points in fixed bins. The k-NN estimate grows a ball round x until "
        "it holds k points. Both give count / (N × volume), though the k-NN estimate's total is "
        "more than 1. One Gaussian keeps only the mean and the spread. In one dimension, the "
        "dashed line on each is the kernel estimate.",
        "Try it: drag x, and step through the bumps. Then drag along the likelihood chart. Can you "
        "pick the best h by eye?",
    ),
)
