"""A fitted pipeline as data, in a skops archive. Loading builds only the types listed here.

An object of ours is a pair of its kind and its attributes, so its class may move or be renamed.
"""

from functools import partial
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile

import numpy as np
import scipy.special
from sklearn.pipeline import Pipeline

from churnmart.errors import ChurnmartError
from churnmart.estimators import (
    blend,
    boosting,
    derived,
    encoding,
    forest,
    matrix,
    members,
    splines,
    uplift,
)
from churnmart.storage import migrations, older_sklearn
from churnmart.storage.state import FORMAT_VERSION, check_format

# For each of these that names no module, skops searches all that are loaded. Inside dbt, that takes a second.
for function in vars(scipy.special).values():
    if isinstance(function, np.ufunc) and hasattr(function, "__dict__"):
        vars(function).setdefault("__module__", "scipy.special")

import skops.io  # noqa: E402

KINDS: dict[str, type[Any]] = {
    "blend": blend.Blend,
    "boosted_trees": boosting.BoostedTrees,
    "derived": derived.Derived,
    "encoder": encoding.Encoder,
    "forest": forest.Forest,
    "matrix": matrix.Matrix,
    "members": members.Members,
    "randomised_trees": boosting.RandomisedTrees,
    "splines": splines.Splines,
    "uplift": uplift.Uplift,
}
KIND_OF = {cls: kind for kind, cls in KINDS.items()}
# skops trusts scikit-learn's estimators, but not these parts of them.
TRUSTED_TYPES = [
    "collections.OrderedDict",
    "sklearn.calibration._CalibratedClassifier",
    "sklearn.calibration._SigmoidCalibration",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.gaussian_process._gpc._BinaryGaussianProcessClassifierLaplace",
    "sklearn.gaussian_process.kernels.ConstantKernel",
    "sklearn.gaussian_process.kernels.Product",
    "sklearn.gaussian_process.kernels.RBF",
    "sklearn.metrics._dist_metrics.EuclideanDistance64",
    "sklearn.metrics._dist_metrics.ManhattanDistance64",
    "sklearn.neighbors._kd_tree.KDTree",
    "sklearn.neural_network._stochastic_optimizers.AdamOptimizer",
    "sklearn.tree._tree.Tree",
]


def dump(pipeline: Pipeline, facts: dict[str, Any]) -> bytes:
    steps = {name: _as_data(step) for name, step in pipeline.steps}
    data = {"format_version": FORMAT_VERSION, "steps": steps, "facts": facts}
    return bytes(skops.io.dumps(data, compression=ZIP_DEFLATED, compresslevel=1))


def load(stored: bytes) -> tuple[Pipeline, dict[str, Any]]:
    try:
        data = migrations.model(
            older_sklearn.converted(stored), partial(skops.io.loads, trusted=TRUSTED_TYPES)
        )
        check_format(data["format_version"], "The stored model")
        steps = [(name, _from_data(step)) for name, step in data["steps"].items()]
        return Pipeline(steps), data["facts"]
    except (BadZipFile, KeyError, TypeError) as error:
        raise ChurnmartError(
            f"The stored model is not one that churnmart loads: {error} Choose another classifier or, "
            "if you trust these types, add them to TRUSTED_TYPES in churnmart/storage/models.py."
        ) from None


def _as_data(value: Any) -> Any:
    if kind := KIND_OF.get(type(value)):
        return kind, {name: _as_data(part) for name, part in value.__getstate__().items()}
    return list(map(_as_data, value)) if isinstance(value, list) else value


def _from_data(data: Any) -> Any:
    match data:
        case tuple([str(kind), dict(attributes)]):
            value = object.__new__(KINDS[kind])
            restore = getattr(value, "__setstate__", vars(value).update)
            restore({name: _from_data(part) for name, part in attributes.items()})
            return value
    return list(map(_from_data, data)) if isinstance(data, list) else data
