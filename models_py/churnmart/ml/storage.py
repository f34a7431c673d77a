"""Models as data. Loading builds only the types listed here, and never runs a pickle."""

from zipfile import ZIP_DEFLATED

import skops.io

from churnmart.errors import ChurnmartError
from churnmart.ml.model import Model

TRUSTED_TYPES = [
    "churnmart.ml.blend.Blend",
    "churnmart.ml.boosting.BoostedTrees",
    "churnmart.ml.derived.Derived",
    "churnmart.ml.encoding.Encoder",
    "churnmart.ml.forest.Forest",
    "churnmart.ml.matrix.Matrix",
    "churnmart.ml.members.Members",
    "churnmart.ml.model.Model",
    "churnmart.ml.one_column_rule.OneColumnRule",
    "churnmart.ml.splines.Splines",
    "lightgbm.basic.Booster",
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


def dump(model: Model) -> bytes:
    return bytes(skops.io.dumps(model, compression=ZIP_DEFLATED, compresslevel=1))


def load(stored: bytes) -> Model:
    try:
        model: Model = skops.io.loads(stored, trusted=TRUSTED_TYPES)
    except skops.io.exceptions.UntrustedTypesFoundException as error:
        raise ChurnmartError(
            f"The stored model is not one that churnmart loads. {error} Choose another classifier "
            "or, if you trust these types, add them to TRUSTED_TYPES in churnmart/ml/storage.py."
        ) from None
    return model
