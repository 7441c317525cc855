"""Distances and sums for many points at once: the arithmetic of `steps`, made quick.

Speed comes from writing ``|x - c|²`` as ``|x|² - 2 x·c + |c|²``, whose middle term is one
float32 matrix product for all points and centers. That form can lose every digit to rounding.
So each result has a bound on its error, and whatever the bound leaves in doubt is worked out
again with more care.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from firstmodel.kmeans import steps

__all__ = ["Cloud"]

CHUNK = 2**18  # Numbers in a temporary array, few enough to stay in the processor's cache.
TINY = 2**14  # Up to this many differences, the plain formula is the quickest.


class Cloud:
    """Points of shape (N, D), float32 or float64, prepared for many rounds of K-Means.

    If the points have weights, those that weigh nothing are left out.

    >>> cloud = Cloud(np.array([[0.0], [1.0], [9.0]]))
    >>> cloud.nearest(np.array([[10.0], [0.0]])).tolist()
    [1, 1, 0]
    """

    def __init__(
        self,
        points: NDArray,
        precision: type[np.floating] = np.float32,
        weights: NDArray | None = None,
    ) -> None:
        if weights is not None and not weights.all():
            points, weights = points[weights > 0], weights[weights > 0]
        self.points, self.weights = points, weights
        self.origin = _exact_origin(points)
        self.offsets = points - self.origin if self.origin.any() else points
        self._limits = np.finfo(precision)
        with np.errstate(over="ignore"):
            self._rough = self.offsets.astype(precision, copy=False)
            self._norms = np.einsum("ij,ij->i", self._rough, self._rough)
        self.radius = float(self._norms.max() + self._limits.tiny) ** 0.5  # Of the offsets.

    def nearest(self, centers: NDArray) -> NDArray:
        """Return the labels that `steps.assign` would."""
        count, width = self.points.shape
        # From 8 columns up, NumPy would add in another order than `assign`, and break ties apart.
        if width < 8 and count * width * len(centers) <= TINY:
            columns = np.ascontiguousarray(self.points.T)
            return steps.squared_distances(columns, centers[:, :, None]).argmin(axis=0)
        return self.measure(centers)[0]

    @np.errstate(over="ignore", invalid="ignore")
    def measure(self, centers: NDArray, rows: NDArray | None = None) -> tuple[NDArray, NDArray]:
        """Return the labels of some rows, or of all, and a table of their leads.

        The centers are dealt into G teams, as ``centers[team::G]``. A point is nearer to its own
        center than to any other in a team by at least ``leads[team, point]``.
        """
        rough = (centers - self.origin).astype(self._rough.dtype)
        center_norms = (rough * rough).sum(axis=1, keepdims=True)
        labels, best, rivals = self._lowest_scores(-2 * rough, center_norms, rows)
        norms = self._norms if rows is None else self._norms[rows]
        slack = self._error(norms + center_norms.max())
        leads = np.sqrt(rivals + (norms - slack)) - np.sqrt(best + norms + slack)
        doubtful = (~(leads.min(axis=0) > 0)).nonzero()[0]  # An overflow's NaN is doubtful too.
        if len(doubtful) > 0:
            leads[:, doubtful] = 0
            points = self.points[doubtful if rows is None else rows[doubtful]]
            if self._rough.dtype == np.float32:
                labels[doubtful] = Cloud(points, np.float64).nearest(centers)
            else:
                labels[doubtful] = steps.assign(points, centers)
        return labels, leads.astype(float)

    def distances_to(self, centers: NDArray, labels: NDArray) -> NDArray:
        """Return each point's squared distance from its own center, to float64's precision."""
        distances = np.empty(len(labels))
        for rows in _chunks(*self.points.shape):
            differences = centers.take(labels[rows], axis=0)
            differences -= self.points[rows]
            np.einsum("ij,ij->i", differences, differences, out=distances[rows])
        return distances

    def inertia(self, centers: NDArray, labels: NDArray) -> float:
        """Return the weighted sum of the points' squared distances from their own centers."""
        distances = self.distances_to(centers, labels)
        return float(distances.sum() if self.weights is None else distances @ self.weights)

    def distances_from(self, rows: NDArray) -> NDArray:
        """Return a table of squared distances from some points to all, each right within 1%."""
        return self._table(self.points[rows], self._rough[rows], self._norms[rows], 100)

    def distances_from_centers(self, centers: NDArray) -> NDArray:
        """Return a table of squared distances from the centers to all points, to ten digits."""
        rough = (centers - self.origin).astype(self._rough.dtype)
        return self._table(centers, rough, (rough * rough).sum(axis=1), 1e10)

    def variance(self) -> float:
        """Return the mean of the columns' variances."""
        everyone = np.zeros(len(self.points), dtype=np.intp)
        mean = self.origin + np.einsum("ij->j", self.offsets, dtype=float) / len(everyone)
        return float(self.distances_to(mean[None], everyone).sum() / self.points.size)

    def sums(self, rows: NDArray, labels: NDArray, k: int) -> NDArray:
        """Return, for each cluster, the float64 sum of its offsets among the given rows."""
        labels = labels[rows]
        # Python loops over the columns or over the clusters, whichever is cheaper.
        if self.offsets.shape[1] <= 16:
            columns = self.offsets.take(rows, axis=0).T
            return np.array([np.bincount(labels, column, k) for column in columns]).T
        members = (self.offsets[rows[labels == label]] for label in range(k))
        return np.array([offsets.sum(axis=0, dtype=float) for offsets in members])

    @np.errstate(over="ignore", invalid="ignore")
    def _table(self, places: NDArray, rough: NDArray, norms: NDArray, margin: float) -> NDArray:
        """Return squared distances from places to points, each `margin` times its error or more."""
        norms = norms[:, None] + self._norms
        table = (norms - 2 * rough @ self._rough.T).astype(float)
        trusted = np.isfinite(table) & (table > margin * self._error(norms))
        for place, distances, doubtful in zip(places, table, ~trusted, strict=True):
            distances[doubtful] = steps.squared_distances(self.points[doubtful], place)
        return table

    def _lowest_scores(
        self, weights: NDArray, biases: NDArray, rows: NDArray | None
    ) -> tuple[NDArray, NDArray, NDArray]:
        """Return each point's winning center, its score, and each team's lowest other score."""
        k, width = weights.shape
        count = len(self.points if rows is None else rows)
        teams = min(k, 1 + width // 100)  # More teams pay off only where measuring costs more.
        numbers = np.arange(k, dtype=np.min_scalar_type(k))[:, None]
        labels = np.empty(count, dtype=numbers.dtype)
        best, rivals = np.empty(count, weights.dtype), np.empty((teams, count), weights.dtype)
        for part in _chunks(count, max(k, width // 8)):
            points = self._rough[part] if rows is None else self._rough.take(rows[part], axis=0)
            # A row per center: NumPy reduces down columns far faster than along short rows.
            scores = weights @ points.T
            scores += biases
            lowest = (scores == scores.min(axis=0, out=best[part])).view(np.uint8)
            (lowest * numbers).max(axis=0, out=labels[part])
            scores[labels[part], np.arange(len(points))] = np.inf
            for team in range(teams):
                scores[team::teams].min(axis=0, out=rivals[team, part])
        return labels, best, rivals

    def _error(self, norms: NDArray) -> NDArray:
        """Bound the rounding in two rough distances together, given ``|x|² + |c|²``."""
        # A D-term product rounds D times, and 8 more cover the casts and sums. Doubling first
        # makes the bound infinite, so that nothing is trusted, wherever a score could overflow.
        roundings = self.points.shape[1] + 8
        return 2 * (norms + self._limits.tiny) * (roundings * self._limits.eps)


def _exact_origin(points: NDArray) -> NDArray:
    """Return a point to measure from, which brings far data near zero with no rounding.

    Floats within a factor of two of each other subtract exactly (Sterbenz's lemma). A column
    that varies by more than that gains little from a shift, and gets none.
    """
    first = points[0]
    # A few rows are enough to rule out most columns.
    for rows in (points[:: max(1, len(points) // 64)], points):
        low, high = rows.min(axis=0), rows.max(axis=0)
        narrow = (first != 0) & ((high / 2 <= low) | (low / 2 >= high))
        if not narrow.any():
            break
    return np.where(narrow, first, 0)


def _chunks(length: int, width: int) -> Iterator[slice]:
    step = max(1, CHUNK // width)
    return (slice(start, start + step) for start in range(0, length, step))
