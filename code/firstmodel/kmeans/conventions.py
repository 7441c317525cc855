"""What scikit-learn's tools ask of an estimator, provided without needing scikit-learn."""

import copy
import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any, ParamSpec, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from firstmodel.kmeans import validation

__all__ = ["Clusterer", "points_or_x"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def points_or_x(method: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Let a method's ``points`` also be given as ``X``, which is scikit-learn's name for them."""

    @functools.wraps(method)
    def renaming(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        if "X" in named and "points" not in named:
            named["points"] = named.pop("X")
        return method(*arguments, **named)

    return renaming


class Clusterer:
    """The settings and the records that ``clone``, ``Pipeline`` and ``GridSearchCV`` read."""

    cluster_centers_: NDArray
    _estimator_type = "clusterer"  # scikit-learn reads this up to 1.5, and the tags after that.
    _output = "default"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings by name. None of them is an estimator, so `deep` has no effect.

        >>> from firstmodel.kmeans import KMeans
        >>> KMeans(3).get_params()["n_clusters"]
        3
        """
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **settings: Any) -> Self:
        """Change some settings for the next fit, and return this model.

        >>> from firstmodel.kmeans import KMeans
        >>> KMeans(3).set_params(n_clusters=5).n_clusters
        5
        """
        known = self.get_params()
        if unknown := [name for name in settings if name not in known]:
            raise ValueError(f"There is no setting {unknown[0]!r}. There are: {', '.join(known)}.")
        vars(self).update(settings)
        return self

    def set_output(self, *, transform: str | None = None) -> Self:
        """Make ``transform`` return a DataFrame, with "pandas", or an array, with "default".

        >>> from firstmodel.kmeans import KMeans
        >>> KMeans(1).set_output(transform="default").fit_transform([[0], [2]]).tolist()
        [[1.0], [1.0]]
        """
        if transform not in (None, "default", "pandas"):
            raise ValueError(f'transform must be "default" or "pandas", but it is {transform!r}.')
        self._output = transform or self._output
        return self

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray:
        """Return a name for each column that ``transform`` gives, whatever the input's were.

        >>> from firstmodel.kmeans import KMeans
        >>> KMeans(2).fit([[0], [9]]).get_feature_names_out().tolist()
        ['kmeans0', 'kmeans1']
        """
        self._require_fit()
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{i}" for i in range(len(self.cluster_centers_))], dtype=object)

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn, if its metadata routing is on, which methods take weights.

        >>> from firstmodel.kmeans import KMeans
        >>> KMeans().get_metadata_routing().score.requests
        {'sample_weight': True}
        """
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=True)
        return request

    def __sklearn_clone__(self) -> Self:
        return type(self)(**copy.deepcopy(self.get_params())).set_output(transform=self._output)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        return Tags(
            estimator_type=self._estimator_type,
            target_tags=TargetTags(required=False),
            transformer_tags=TransformerTags(),
            input_tags=InputTags(sparse=True),
        )

    def _require_fit(self) -> None:
        if not hasattr(self, "cluster_centers_"):
            # NotFittedError is a ValueError too. A program that catches it has imported it.
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
            raise error(f"This {type(self).__name__} has no centers yet. Call fit first.")

    def _remember_columns(self, points: ArrayLike) -> None:
        self.n_features_in_: int = self.cluster_centers_.shape[1]
        vars(self).pop("feature_names_in_", None)
        if names := validation.column_names(points):
            self.feature_names_in_ = np.array(names, dtype=object)

    def _as_new_points(self, points: ArrayLike) -> NDArray:
        """Return points as a table, if they have the columns that fit was given."""
        self._require_fit()
        table = validation.as_points(points, "points")
        given, fitted = table.shape[1], self.cluster_centers_.shape[1]
        if given != fitted:
            raise ValueError(f"These points have {given} columns, but fit was given {fitted}.")
        names = validation.column_names(points)
        fitted_names = list(getattr(self, "feature_names_in_", []))
        if names and fitted_names and names != fitted_names:
            raise ValueError(
                f"These points have the columns {names}, but fit was given {fitted_names}. "
                "Give the same columns, in the same order."
            )
        return table

    def _as_output(self, table: NDArray, points: ArrayLike) -> Any:
        if self._output == "default":
            return table
        import pandas

        index = points.index if isinstance(points, pandas.DataFrame) else None
        return pandas.DataFrame(table, index=index, columns=self.get_feature_names_out())
