"""One run of K-Means on a `Cloud`: a start, and the loop of `steps.cluster` made quick."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firstmodel.kmeans import steps
from firstmodel.kmeans.cloud import Cloud

__all__ = ["Run", "greedy_centers", "random_centers", "run"]

FEW_POINTS = 500  # Up to here, working everything out afresh is quicker than updating it.
MOST = 0.65  # Picking out a larger share of the points takes longer than measuring them all.


class Run(NamedTuple):
    """Where one run ended. The labels and inertia are those of these centers."""

    centers: NDArray
    labels: NDArray
    inertia: float
    n_iter: int


def random_centers(cloud: Cloud, k: int, rng: np.random.Generator) -> NDArray:
    """Return k of the points, none drawn twice, with chances in proportion to any weights.

    >>> random_centers(Cloud(np.eye(5)), 3, np.random.default_rng(0)).shape
    (3, 5)
    """
    rows = rng.choice(len(cloud.points), size=k, replace=False, p=_shares(cloud.weights))
    return cloud.points[rows].astype(float)


def greedy_centers(cloud: Cloud, k: int, rng: np.random.Generator) -> NDArray:
    """Draw as k-means++ does, but several points at a time, and keep the best of each draw.

    >>> cloud = Cloud(np.array([[0.0], [0.0], [0.0], [9.0]]))
    >>> sorted(greedy_centers(cloud, 2, np.random.default_rng(0)).tolist())
    [[0.0], [9.0]]
    """
    tries = 2 + int(np.log(k))  # As many as scikit-learn makes.
    shares = _shares(cloud.weights)

    def costs(rows: NDArray) -> NDArray:
        distances = cloud.distances_from(rows)
        return distances if shares is None else distances * shares

    rows = [rng.choice(len(cloud.points), p=shares)]
    nearest = costs(np.array(rows))[0]
    for _ in range(k - 1):
        candidates = rng.choice(len(nearest), size=tries, p=nearest / nearest.sum())
        outcomes = np.minimum(nearest, costs(candidates))
        best = outcomes.sum(axis=1).argmin()
        rows.append(candidates[best])
        nearest = outcomes[best]
    return cloud.points[rows].astype(float)


def run(cloud: Cloud, centers: NDArray, max_iter: int, settled: float) -> Run:
    """Assign and move until the centers' squared moves add up to `settled` or less.

    >>> run(Cloud(np.array([[0.0], [1.0], [9.0]])), np.array([[0.0], [1.0]]), 300, 0).inertia
    0.5
    """
    k = len(centers)
    nearest = _Nearest(cloud)
    labels = nearest.labels_for(centers)
    tally = (_Tally if cloud.weights is None else _WeightedTally)(cloud, labels, k)
    n_iter, shift = 0, np.inf
    while n_iter < max_iter and (shift > settled or not tally.counts.all()):
        if not tally.counts.all():
            tally.relabel(steps.fill_empty_clusters(labels, cloud.distances_to(centers, labels), k))
        previous, centers = centers, tally.means()
        shift = ((centers - previous) ** 2).sum()
        if shift > 0:
            labels = nearest.labels_for(centers)
        tally.relabel(labels)
        n_iter += 1
    return Run(centers, labels.astype(np.intp), cloud.inertia(centers, labels), n_iter)


def _shares(weights: NDArray | None) -> NDArray | None:
    return None if weights is None else weights / weights.sum()


class _Nearest:
    """Each point's nearest center, measured again only when the centers may have caught up.

    At worst, a point's own center moved straight away from it, and a rival came straight toward
    it. While its leads outlast those moves, its label stands.
    """

    def __init__(self, cloud: Cloud) -> None:
        self.cloud = cloud
        self.centers: NDArray | None = None
        self.labels: NDArray
        self.leads: NDArray

    def labels_for(self, centers: NDArray) -> NDArray:
        if len(self.cloud.points) <= FEW_POINTS:
            return self.cloud.nearest(centers)
        previous, self.centers = self.centers, centers
        rows = None if previous is None else self._doubtful(previous, centers)
        if rows is None or len(rows) > MOST * len(self.labels):
            self.labels, self.leads = self.cloud.measure(centers)
        else:
            self.labels[rows], self.leads[:, rows] = self.cloud.measure(centers, rows)
        return self.labels.copy()

    def _doubtful(self, previous: NDArray, centers: NDArray) -> NDArray:
        moves = np.sqrt(steps.squared_distances(centers, previous))
        teams = len(self.leads)
        self.leads -= moves.take(self.labels)
        self.leads -= [[moves[team::teams].max()] for team in range(teams)]
        return (self.leads.min(axis=0) <= 0).nonzero()[0]


class _Tally:
    """Each cluster's count and sum, updated only for the points that change cluster."""

    def __init__(self, cloud: Cloud, labels: NDArray, k: int) -> None:
        self.cloud, self.labels, self.k = cloud, labels, k
        self._recount()

    def relabel(self, labels: NDArray) -> None:
        moved = (labels != self.labels).nonzero()[0]
        if len(moved) == 0:
            return
        old, self.labels = self.labels, labels
        if len(labels) > FEW_POINTS:
            for sign, side in ((1, labels), (-1, old)):
                self.counts += sign * np.bincount(side[moved], minlength=self.k)
                self.sums += sign * self.cloud.sums(moved, side, self.k)
            # A huge point that leaves a cluster takes the small ones' digits with it.
            if self.cloud.radius < 1e5 * np.abs(self.sums).max(axis=1).min():
                return
        self._recount()

    def means(self) -> NDArray:
        return self.cloud.origin + self.sums / self.counts[:, None]

    def _recount(self) -> None:
        self.counts = np.bincount(self.labels, minlength=self.k)
        self.sums = self.cloud.sums(np.arange(len(self.labels)), self.labels, self.k)


class _WeightedTally(_Tally):
    """Means worked out afresh each time, since taking a heavy point from a sum would spoil it."""

    def relabel(self, labels: NDArray) -> None:
        self.labels = labels
        self._recount()

    def means(self) -> NDArray:
        offsets, weights = self.cloud.offsets, np.asarray(self.cloud.weights)
        clusters = (self.labels == label for label in range(self.k))
        means = [weights[rows] @ offsets[rows] / weights[rows].sum() for rows in clusters]
        return self.cloud.origin + np.array(means)

    def _recount(self) -> None:
        self.counts = np.bincount(self.labels, minlength=self.k)
