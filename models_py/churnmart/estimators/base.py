"""What scikit-learn asks of an estimator's inputs, and of a classifier of two classes."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
type Table = pd.DataFrame | ArrayLike


class Explained(NamedTuple):
    log_odds: Floats
    parts: Floats
    """One column for each of the matrix, then a constant; a row sums to its log-odds."""


class TableEstimator(BaseEstimator):
    """Takes an array of numbers, or a frame of numbers and categoricals. Any may be missing."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _frame(self, X: Table, reset: bool = False) -> pd.DataFrame:
        if not reset:
            check_is_fitted(self)
        # A frame would lose its categories as an array.
        is_frame = isinstance(X, pd.DataFrame)
        X = validate_data(
            self, X, reset=reset, skip_check_array=is_frame, ensure_all_finite="allow-nan"
        )
        names = getattr(self, "feature_names_in_", None)
        if is_frame and names is not None:
            return X
        return pd.DataFrame(X).set_axis(range(X.shape[1]) if names is None else names, axis=1)


class BinaryClassifier(ClassifierMixin, TableEstimator):
    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def predict(self, X: Table) -> NDArray[Any]:
        likelier = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likelier])

    def _labelled(
        self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[pd.DataFrame, Flags, Floats]:
        """The rows, whether each is of the second class, and their weights."""
        labels, frame = validate_data(self, y=y), self._frame(X, reset=True)
        if len(labels) != len(frame):
            raise ValueError(f"Pass one label a row: got {len(labels)} for {len(frame)} rows")
        check_classification_targets(labels)
        weight = _check_sample_weight(sample_weight, frame, dtype=float, ensure_non_negative=True)
        self.classes_ = np.unique(labels[weight > 0])
        if len(self.classes_) > 2:
            raise ValueError("Only binary classification is supported. Pass two outcomes")
        if len(self.classes_) < 2:
            raise ValueError("Pass rows of both outcomes: these are all of one class")
        return frame, labels == self.classes_[1], weight
