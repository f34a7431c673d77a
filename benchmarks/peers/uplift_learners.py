"""CausalML's S, T and X learners on default LightGBM, and EconML's causal forest: ROWS OUTPUT.

Rows with a blank `treated` are scored. The output's last row is each learner's seconds.
"""

import sys
import time

import pandas as pd
from causalml.inference.meta import BaseSClassifier, BaseTClassifier, BaseXClassifier
from econml.dml import CausalForestDML
from lightgbm import LGBMClassifier, LGBMRegressor

rows = pd.read_csv(sys.argv[1])
known = rows["treated"].notna()
columns = pd.get_dummies(rows.drop(columns=["customer_id", "treated", "churned"])).to_numpy(float)
X, new = columns[known], columns[~known]
treated, stayed = rows["treated"][known].to_numpy(int), 1 - rows["churned"][known].to_numpy(int)
classifier, regressor = LGBMClassifier(verbosity=-1), LGBMRegressor(verbosity=-1)
share, new_share = (pd.Series(treated.mean(), range(len(own))) for own in (X, new))


def meta(learner, **more):
    learner.fit(X=X, treatment=treated, y=stayed, **({"p": share} if more else {}))
    return learner.predict(new, **more).ravel()


def causal_forest():
    forest = CausalForestDML(
        model_y=regressor, model_t=classifier, discrete_treatment=True, random_state=0
    )
    return forest.fit(stayed, treated, X=X).effect(new)


learners = {
    "S": lambda: meta(BaseSClassifier(classifier)),
    "T": lambda: meta(BaseTClassifier(classifier)),
    "X": lambda: meta(BaseXClassifier(classifier, regressor), p=new_share),
    "causal forest": causal_forest,
}
found = {}
for name, learn in learners.items():
    started = time.perf_counter()
    found[name] = [*learn(), time.perf_counter() - started]
pd.DataFrame(found).to_csv(sys.argv[2], index=False)
