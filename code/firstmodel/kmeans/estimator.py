"""`KMeans`, with the argument and attribute names of scikit-learn's."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from firstmodel.kmeans import fitting, validation
from firstmodel.kmeans.cloud import Cloud
from firstmodel.kmeans.conventions import Clusterer, points_or_x

__all__ = ["KMeans"]


@dataclass(eq=False)
class KMeans(Clusterer):
    """Split points into clusters, each gathered around its mean.

    From the same starting centers it takes the same steps as scikit-learn's ``KMeans``. The
    same ``random_state`` draws different starts in the two. Centers are float64 whatever the
    points are, since float32 cannot hold the mean of points that lie far from the origin.

    It needs only NumPy. With ``get_params`` and ``set_params``, it also works in scikit-learn's
    ``Pipeline``, ``clone`` and ``GridSearchCV``.

    Args:
        n_clusters: How many clusters to find.
        init: How to start: "k-means++", "random", or centers of shape (n_clusters, D).
        n_init: How many starts to try, keeping the run with the least inertia. "auto" is 10
            for "random" and 1 for "k-means++". Given centers are run once.
        max_iter: The most steps in a run. Only a run that this cuts short can end with an
            empty cluster.
        tol: A run ends when the centers' squared moves add up to no more than this share of
            the columns' mean variance.
        random_state: A seed or a NumPy generator, to make the starts repeatable.

    Attributes:
        cluster_centers_: The centers, of shape (n_clusters, D).
        labels_: The index of each point's nearest center.
        inertia_: The sum of the squared distances from the points to those centers.
        n_iter_: How many steps the best run took.
        n_features_in_: D, the number of columns. ``feature_names_in_`` has a DataFrame's names.

    Examples:
        >>> model = KMeans(n_clusters=2, random_state=0).fit([[0], [1], [9], [10]])
        >>> sorted(model.cluster_centers_.tolist()), model.inertia_
        ([[0.5], [9.5]], 1.0)
    """

    n_clusters: int = 8
    _: KW_ONLY
    init: str | ArrayLike = "k-means++"
    n_init: int | Literal["auto"] = "auto"
    max_iter: int = 300
    tol: float = 1e-4
    random_state: validation.Seed = None

    @points_or_x
    def fit(
        self, points: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Find clusters among points of shape (N, D), and return this model.

        Args:
            points: One point a row. Every method also takes them by the name ``X``.
            y: Ignored. scikit-learn's tools pass labels to every estimator.
            sample_weight: How much each point counts. A weight of 2 is like two copies.

        Raises:
            ValueError: If a setting is invalid, the points are not a table of finite numbers,
                or there are more clusters than distinct points.

        >>> KMeans(2, init=[[0], [1]]).fit([[0], [1], [9]]).n_iter_
        3
        """
        k = validation.as_count(self.n_clusters, "n_clusters")
        max_iter = validation.as_count(self.max_iter, "max_iter")
        tol = validation.as_tolerance(self.tol)
        table = validation.as_points(points, "points")
        weights = validation.as_weights(sample_weight, len(table))
        cloud = Cloud(table, weights=weights)
        validation.require_distinct(cloud.points, k)

        settled = tol * cloud.variance() if tol else 0
        runs = (fitting.run(cloud, start, max_iter, settled) for start in self._starts(cloud, k))
        best = min(runs, key=lambda run: run.inertia)
        self.cluster_centers_, self.labels_, self.inertia_, self.n_iter_ = best
        self._remember_columns(points)
        if len(cloud.points) < len(table):  # Points that weigh nothing sat out the runs.
            self.labels_ = self.predict(table)
        return self

    @points_or_x
    def predict(self, points: ArrayLike) -> NDArray:
        """Return the index of each point's nearest center.

        >>> KMeans(2, init=[[0], [1]]).fit([[0], [1], [9]]).predict([[8], [2]]).tolist()
        [1, 0]
        """
        return Cloud(self._as_new_points(points)).nearest(self.cluster_centers_).astype(np.intp)

    @points_or_x
    def transform(self, points: ArrayLike) -> NDArray:
        """Return each point's distance from each center, with shape (N, n_clusters).

        >>> KMeans(2, init=[[0], [1]]).fit([[0], [1], [9]]).transform([[2]]).tolist()
        [[1.5, 7.0]]
        """
        cloud = Cloud(self._as_new_points(points), np.float64)
        squares = cloud.distances_from_centers(self.cluster_centers_)
        return self._as_output(np.sqrt(squares.T, order="C"), points)

    @points_or_x
    def score(
        self, points: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> float:
        """Return minus the inertia of some points, so that higher is better.

        More clusters nearly always score higher, so this cannot choose ``n_clusters``.

        >>> KMeans(2, init=[[0], [1]]).fit([[0], [1], [9]]).score([[7]])
        -4.0
        """
        table = self._as_new_points(points)
        weights = validation.as_weights(sample_weight, len(table))
        cloud = Cloud(table, weights=weights)
        return -cloud.inertia(self.cluster_centers_, cloud.nearest(self.cluster_centers_))

    @points_or_x
    def fit_predict(
        self, points: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> NDArray:
        """Find clusters, and return each point's label.

        >>> KMeans(2, init=[[0], [1]]).fit_predict([[0], [1], [9]]).tolist()
        [0, 0, 1]
        """
        return self.fit(points, y, sample_weight).labels_

    @points_or_x
    def fit_transform(
        self, points: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> NDArray:
        """Find clusters, and return each point's distance from each center.

        >>> KMeans(2, init=[[0], [1]]).fit_transform([[0], [1], [9]]).shape
        (3, 2)
        """
        return self.fit(points, y, sample_weight).transform(points)

    def _starts(self, cloud: Cloud, k: int) -> Iterator[NDArray]:
        count = None if self.n_init == "auto" else validation.as_count(self.n_init, "n_init")
        if not isinstance(self.init, str):
            centers = validation.as_points(self.init, "init").astype(float)
            wanted = (k, cloud.points.shape[1])
            if centers.shape != wanted:
                raise ValueError(
                    f"init has shape {centers.shape}, but it needs shape {wanted}: "
                    "a row for each cluster, as long as a point."
                )
            return iter([centers])
        rng = validation.as_generator(self.random_state)
        if self.init == "k-means++":
            return (fitting.greedy_centers(cloud, k, rng) for _ in range(count or 1))
        if self.init == "random":
            return (fitting.random_centers(cloud, k, rng) for _ in range(count or 10))
        raise ValueError(
            f'init must be "k-means++", "random" or an array of centers, but it is {self.init!r}.'
        )
