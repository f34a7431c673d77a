"""Fits every candidate to every fold, and chooses the champion on validation rows."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import fmean

import pandas as pd
from joblib import cpu_count
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import threadpool_limits

from churnmart.common.progress import Report
from churnmart.errors import ChurnmartError
from churnmart.ml import evaluation
from churnmart.ml.classifiers import Candidate, candidates
from churnmart.ml.folds import Fold, resampled
from churnmart.ml.matrix import Flags, Floats, Ints
from churnmart.ml.model import Model
from churnmart.tasks.study import REFIT_FOLD, TEST_FOLD, Study

# Training scores only show overfitting, and this many rows show it as well as all would.
JUDGED_TRAINING_ROWS = 10_000


@dataclass(frozen=True)
class Sample:
    """A study's labelled rows, in a reproducible random order."""

    frame: pd.DataFrame
    churned: Flags
    customers: Ints | None
    """A code for each row's customer, where a customer can have several rows."""


@dataclass(frozen=True)
class Judged:
    split: str | None
    rows: Ints
    probabilities: Floats
    metrics: dict[str, float]


@dataclass(frozen=True)
class Fit:
    candidate: Candidate
    fold: Fold
    model: Model
    seconds: float
    judged: list[Judged]
    """The held-out rows, then the training rows where the fold is reported."""


def train(
    study: Study, sample: Sample, folds: list[Fold], report: Report
) -> tuple[list[Fit], Candidate]:
    """All fits, and the champion: the candidate with the least log loss on validation rows."""
    entrants = candidates(study)
    validating = [fold for fold in folds if fold.split == "validation"]
    validated: dict[str, list[Fit]] = {}

    def fit(job: tuple[Candidate, Fold]) -> Fit:
        candidate, fold = job
        earlier = validated[candidate.name] if fold.number in (TEST_FOLD, REFIT_FOLD) else []
        return _fit(study, sample, candidate, fold, earlier)

    def mean_loss(candidate: Candidate) -> float:
        return fmean(fit.judged[0].metrics["log_loss"] for fit in validated[candidate.name])

    # Each fit keeps to one thread, so its result does not depend on the machine's cores.
    with threadpool_limits(1), ThreadPoolExecutor(cpu_count()) as pool:
        running = [pool.map(fit, [(entrant, fold) for fold in validating]) for entrant in entrants]
        for entrant, fits in zip(entrants, running, strict=True):
            validated[entrant.name] = list(fits)
            report(f"{study.name}: {entrant.name} has validation log loss {mean_loss(entrant):.4f}")

        champion = min((entrant for entrant in entrants if entrant.may_be_champion), key=mean_loss)
        jobs = [(champion, fold) for fold in folds if fold.split is None]
        jobs += [(entrant, fold) for entrant in entrants for fold in folds if fold.split == "test"]
        final = list(pool.map(fit, jobs))
    return [fit for fits in validated.values() for fit in fits] + final, champion


def _fit(study: Study, sample: Sample, candidate: Candidate, fold: Fold, earlier: list[Fit]) -> Fit:
    started = time.perf_counter()
    frame, churned = sample.frame[candidate.features], sample.churned
    rows = resampled(fold.train, churned, candidate.resample, study.settings["seed"])
    pipeline = _unfitted(candidate, earlier, frame, churned)
    groups = {}
    if sample.customers is not None and has_fit_parameter(pipeline[-1], "groups"):
        groups = {"classify__groups": sample.customers[rows]}
    roles = {name: study.roles[name] for name in candidate.features}
    model = Model(pipeline, roles, float(churned[rows].mean()), typical={})

    def judge(split: str | None, judged: Ints) -> Judged:
        chances = model.probabilities(frame.iloc[judged])
        return Judged(
            split, judged, chances, evaluation.metrics(churned[judged], chances) if split else {}
        )

    try:
        pipeline.fit(frame.iloc[rows], churned[rows], **groups)
        seconds = time.perf_counter() - started
        judged = [judge(fold.split, fold.held_out)] if len(fold.held_out) else []
        if fold.split:
            judged.append(judge("train", fold.train[:JUDGED_TRAINING_ROWS]))
    except ValueError as error:
        raise ChurnmartError(f"Study {study.name}, candidate {candidate.name}: {error}") from error
    return Fit(candidate, fold, model, seconds, judged)


def _unfitted(
    candidate: Candidate, earlier: list[Fit], frame: pd.DataFrame, churned: Flags
) -> Pipeline:
    """A classifier that tunes itself takes what the validation folds taught, and trains on all."""
    pipeline = clone(candidate.pipeline)
    if earlier and hasattr(pipeline[-1], "informed_by"):
        lessons = [
            (fit.model.pipeline[-1], frame.iloc[fit.fold.held_out], churned[fit.fold.held_out])
            for fit in earlier
        ]
        pipeline.set_params(classify=pipeline[-1].informed_by(lessons))
    return pipeline
