"""Detectors that fit Gaussians."""

import math

import numpy as np

from core.anomalies.detector import Detector
from core.anomalies.scales import DENSITY
from core.arrays import LARGEST, Floats, Ints
from core.errors import InputError
from core.gaussians import FLOOR, check_variances, likeliest
from core.moments import column_moments
from core.notation import count, num, sub
from core.run import Explanation
from core.vectors import vector

ROOT_2_PI = math.sqrt(2 * math.pi)


class EachColumn(Detector):
    """A Gaussian for each column by itself."""

    def __init__(self, x: Floats) -> None:
        super().__init__(x)
        self.mean, variances = column_moments(x)
        check_variances(x, variances)
        spread = np.sqrt(variances)
        self._constant = spread < 1 / LARGEST
        self.spread: Floats = np.where(self._constant, math.sqrt(FLOOR), spread)

    def _score(self, places: Floats) -> Floats:
        z = np.subtract(places.T, self.mean[:, None], order="C")
        with np.errstate(over="ignore"):
            z /= self.spread[:, None]
            squares = np.einsum("ij,ij->j", z, z)
        return np.asarray(squares / 2 + np.log(self.spread * ROOT_2_PI).sum())

    def expected(self, rows: Ints) -> tuple[Floats, Floats]:
        usual = np.tile(self.mean, (len(rows), 1))
        return usual, np.abs(self.x[rows] - usual) / self.spread

    def explain_fit(self) -> Explanation:
        sliver = " A constant column is given a sliver of spread." if self._constant.any() else ""
        return Explanation(
            "Fit a bell curve to each column by itself, from the column's mean μ and standard "
            f"deviation σ.{sliver}",
            (f"μ = {vector(self.mean, self.spread)}", f"σ = {vector(self.spread, self.spread)}"),
        )

    def explain_score(self, row: int) -> Explanation:
        z = ((self.x[row] - self.mean) / self.spread)[:3]
        scores = z**2 / 2 + np.log(self.spread[:3] * ROOT_2_PI)
        more = ["…"] * (len(self.spread) > 3)
        names = " × ".join([*(f"p(x{sub(j + 1)})" for j in range(len(z))), *more])
        values = " × ".join([*map(DENSITY.show, scores), *more])
        return Explanation(
            "Score each row: multiply the heights of the bell curves at its values.",
            (f"p(x) = {names} = {values} = {DENSITY.show(self.scores[row])}",),
        )


class FullGaussian(Detector):
    """One Gaussian, which knows how the columns go together."""

    def __init__(self, x: Floats) -> None:
        super().__init__(x)
        self.bell = likeliest(x)
        if self.bell.rank >= len(x) - 1:
            raise InputError(
                f"With only {len(x):,} rows for {count(x.shape[1], 'column')}, a full Gaussian "
                "finds every row equally likely. Add rows, or use fewer columns or another method."
            )

    def _score(self, places: Floats) -> Floats:
        return self.bell.surprise(places)

    def expected(self, rows: Ints) -> tuple[Floats, Floats]:
        """Each column is predicted from the row's other columns, by way of Σ⁻¹."""
        whitening = self.bell.whitening[:, : max(self.bell.rank, 1)]
        pulls = (self.x[rows] - self.bell.mean) @ whitening @ whitening.T
        precision = (whitening**2).sum(axis=1)
        precision[precision == 0] = 1
        return self.x[rows] - pulls / precision, np.abs(pulls) / np.sqrt(precision)

    def explain_fit(self) -> Explanation:
        sentence = (
            "Fit one Gaussian to all the columns together. Its covariance matrix Σ records how "
            "they rise and fall with each other, so its ellipse can lean."
        )
        if self.bell.singular:
            sentence += " Here Σ has no inverse, so its flat directions get a sliver of spread."
        mean, sigma = self.bell.mean, self.bell.covariance
        spread = np.sqrt(sigma.diagonal())
        rows = [vector(row, size * spread) for row, size in zip(sigma[:2], spread, strict=False)]
        written = ", ".join([*rows, *"…" * (len(mean) > 2)])
        return Explanation(sentence, (f"μ = {vector(mean, spread)}", f"Σ has rows {written}"))

    def explain_score(self, row: int) -> Explanation:
        squared = self.bell.mahalanobis(self.x[[row]])[0] ** 2
        peak = DENSITY.show(self._score(self.bell.mean[None])[0])
        return Explanation(
            "Score each row by the Gaussian's height there, which falls as the row's Mahalanobis "
            "distance d from the mean grows.",
            (
                f"d² = (x − μ)ᵀΣ⁻¹(x − μ) = {num(squared)}",
                f"p(x) = p(μ) × exp(−d²/2) = {peak} × {DENSITY.show(squared / 2)} = "
                + DENSITY.show(self.scores[row]),
            ),
        )
