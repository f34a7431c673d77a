"""A logistic pipeline's coefficients, in the features' own units."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline

from churnmart.estimators.encoding import Term


def coefficients(pipeline: Pipeline) -> list[dict[str, Any]]:
    """One entry for the intercept, each term and each product of two. Others have none."""
    classifier = pipeline[-1]
    if not isinstance(classifier, LogisticRegression):
        return []
    terms, to_encoded = pipeline["encode"].in_own_units()
    size = len(to_encoded)

    # The log-odds are z' W z, where z is 1 and then the encoded columns.
    weights = np.zeros((size, size))
    weights[0, :] = [classifier.intercept_[0], *classifier.coef_[0, : size - 1]]
    if "interact" in pipeline.named_steps:
        weights[1:, 1:][np.triu_indices(size - 1, k=1)] = classifier.coef_[0, size - 1 :]
    own = to_encoded.T @ weights @ to_encoded
    own = np.triu(own + own.T - np.diag(own.diagonal()))

    return [
        _entry(terms[second], terms[first], float(own[first, second]))
        for first, second in np.argwhere(own != 0)
    ]


def _entry(term: Term | None, other: Term | None, coefficient: float) -> dict[str, Any]:
    names = [" = ".join(filter(None, factor)) for factor in (term, other) if factor]
    feature, category = term or ("(intercept)", None)
    other_feature, other_category = other or (None, None)
    return {
        "term": " * ".join(names) or feature,
        "feature": feature,
        "category": category,
        "other_feature": other_feature,
        "other_category": other_category,
        "coefficient": coefficient,
    }
