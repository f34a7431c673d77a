"""Fits every candidate to every fold, and chooses the champion on validation rows."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
import pandas as pd
from joblib import cpu_count
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import threadpool_limits

from churnmart.common.progress import Report
from churnmart.errors import ChurnmartError
from churnmart.estimators.base import Floats, Ints
from churnmart.tasks.folds import Fold
from churnmart.tasks.model import Model, twins_of, typical_values
from churnmart.tasks.study import REFIT_FOLD, TEST_FOLD, Study
from churnmart.tasks.task import Candidate, Targets, Task

# Training scores only show overfitting, and this many rows show it as well as all would.
JUDGED_TRAINING_ROWS = 10_000


@dataclass(frozen=True)
class Sample:
    """A study's labelled rows, in a reproducible random order."""

    frame: pd.DataFrame
    targets: Targets
    weights: Floats
    customers: Ints | None
    """A code for each row's customer, where a customer can have several rows."""


@dataclass(frozen=True)
class Judged:
    split: str | None
    rows: Ints
    predictions: Floats
    metrics: dict[str, float]


@dataclass(frozen=True)
class Fit:
    candidate: Candidate
    fold: Fold
    model: Model
    seconds: float
    judged: list[Judged]
    """The held-out rows, then the training rows where the fold is reported."""

    @property
    def key(self) -> dict[str, object]:
        return {"model": self.candidate.name, "fold": self.fold.number}


def train(
    task: Task, study: Study, sample: Sample, folds: list[Fold], report: Report
) -> tuple[list[Fit], Candidate]:
    """All fits, and the champion: the candidate with the least loss on validation rows."""
    entrants = task.candidates(study)
    validating = [fold for fold in folds if fold.split == "validation"]
    validated: dict[str, list[Fit]] = {}
    screened: dict[int, list[str]] = {}

    def fit(job: tuple[Candidate, Fold]) -> Fit:
        candidate, fold = job
        own = candidate
        if candidate.screen:
            if fold.number not in screened:
                rows = fold.train
                screened[fold.number] = candidate.screen(
                    sample.frame.iloc[rows], sample.targets[rows]
                )
            own = replace(candidate, features=screened[fold.number])
        earlier = validated[candidate.name] if fold.number in (TEST_FOLD, REFIT_FOLD) else []
        try:
            return replace(_fit(task, study, sample, own, fold, earlier), candidate=candidate)
        except ValueError as error:
            raise ChurnmartError(
                f"Study {study.name}, candidate {candidate.name}: {error}"
            ) from error

    def mean_loss(candidate: Candidate) -> float:
        return fmean(fit.judged[0].metrics[task.loss] for fit in validated[candidate.name])

    # Each fit keeps to one thread, so its result does not depend on the machine's cores.
    with threadpool_limits(1), ThreadPoolExecutor(cpu_count()) as pool:
        running = [pool.map(fit, [(entrant, fold) for fold in validating]) for entrant in entrants]
        for entrant, fits in zip(entrants, running, strict=True):
            validated[entrant.name] = list(fits)
            loss = f"{task.loss.replace('_', ' ')} {mean_loss(entrant):.4f}"
            report(f"{study.name}: {entrant.name} has validation {loss}")

        champion = min((entrant for entrant in entrants if entrant.may_be_champion), key=mean_loss)
        jobs = [(champion, fold) for fold in folds if fold.split is None]
        jobs += [(entrant, fold) for entrant in entrants for fold in folds if fold.split == "test"]
        final = list(pool.map(fit, jobs))
        twins = twins_of(sample.frame[champion.features])
    every = [fit for fits in validated.values() for fit in fits] + final
    for own in (fit for fit in every if fit.candidate is champion):
        own.model.twins = twins
        own.model.typical = typical_values(sample.frame[list(own.model.roles)].iloc[own.fold.train])
    return every, champion


def _fit(
    task: Task, study: Study, sample: Sample, candidate: Candidate, fold: Fold, earlier: list[Fit]
) -> Fit:
    started = time.perf_counter()
    frame, y = sample.frame[candidate.features], sample.targets
    rows = candidate.resample(fold.train, y) if candidate.resample else fold.train
    pipeline = clone(candidate.pipeline)
    last, estimator = pipeline.steps[-1]
    # An estimator that tunes itself takes what the validation folds taught, and trains on all.
    if earlier and hasattr(estimator, "informed_by"):
        held = [(fit.model, fit.fold.held_out) for fit in earlier]
        lessons = [
            (model.pipeline[-1], sample.frame[list(model.roles)].iloc[out], y[out])
            for model, out in held
        ]
        pipeline.set_params(**{last: estimator.informed_by(lessons)})
    more: dict[str, Ints | Floats] = {}
    if sample.customers is not None and has_fit_parameter(estimator, "groups"):
        more[f"{last}__groups"] = sample.customers[rows]
    if np.ptp(weights := sample.weights[rows]) and has_fit_parameter(estimator, "sample_weight"):
        more[f"{last}__sample_weight"] = weights / weights.mean()
    pipeline.fit(frame.iloc[rows], y[rows], **more)
    roles = {name: study.roles[name] for name in candidate.features}
    model = Model(task, pipeline, roles, float(y[rows].mean()))
    seconds = time.perf_counter() - started

    def judge(split: str | None, judged: Ints) -> Judged:
        predicted = model.predict(frame.iloc[judged])
        return Judged(split, judged, predicted, task.metrics(y[judged], predicted) if split else {})

    judged = [judge(fold.split, fold.held_out)] if len(fold.held_out) else []
    if fold.split:
        judged.append(judge("train", fold.train[:JUDGED_TRAINING_ROWS]))
    return Fit(candidate, fold, model, seconds, judged)
