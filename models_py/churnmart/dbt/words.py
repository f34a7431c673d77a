"""The `words` table: what each study's churn, features and segments are called."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.sql import literal
from churnmart.words import vocabulary
from churnmart.words.phrases import Word

COLUMNS = ("study", "feature", "segment", "label", "up_to", "onwards", "topic", "word")
SEGMENT = """
    feature, segment, lowest, highest, kind, median,
    churned_rows / labelled_rows * sum(labelled_rows) over (partition by feature)
    / nullif(sum(churned_rows) over (partition by feature), 0),
    segment_order as place
"""


class Segment(NamedTuple):
    name: str
    lowest: float | None
    highest: float | None
    kind: str
    median: float | None
    ratio: float | None
    place: int


def table(
    session: DuckDBPyConnection,
    studies: dict[str, Any],
    columns: DuckDBPyRelation,
    spellings: DuckDBPyRelation,
    segments: DuckDBPyRelation,
) -> DuckDBPyRelation:
    rows = []
    for study, settings in studies.items():
        own = f"study = {literal(study)}"
        named = columns.filter(f"{own} and source_name is not null").select(
            "input || '.' || name, source_name"
        )
        headers, spelt = dict(named.fetchall()), defaultdict[str, dict[str, str]](dict)
        for key, value, spelling in (
            spellings.filter(own).select("input || '.' || name, value, spelling").fetchall()
        ):
            spelt[key][value] = spelling
        words = vocabulary.of_study(settings, headers, spelt)
        rows.append(
            {"study": study, "feature": "churned", "label": _definition(settings, headers, spelt)}
        )
        parts = defaultdict[str, list[Segment]](list)
        for feature, *known in (
            segments.filter(own).select(SEGMENT).order("feature, place").fetchall()
        ):
            parts[feature].append(Segment(*known))
        for feature in parts.keys() | words.keys() - {"churned"}:
            word = words.get(feature, Word(feature.replace("_", " ")))
            rows += [
                {"study": study, "feature": feature} | row for row in _rows(word, parts[feature])
            ]
    shape = literal(json.dumps([dict.fromkeys(COLUMNS, "varchar")]))
    session.execute(
        f"create or replace temp table new_words as select unnest(from_json(?, {shape}), max_depth := 2)",
        [json.dumps(rows)],
    )
    return session.table("new_words")


def _rows(word: Word, segments: list[Segment]) -> Iterator[dict[str, Any]]:
    """The feature's own, and then its segments'."""
    if segments:
        ratios = {
            one.name: one.ratio for one in segments if one.kind == "text" and one.ratio is not None
        }
        # A renewal is a risk for being within the horizon, however typical its day.
        median = None if word.topic == "billing" else segments[0].median
        word = replace(word, is_date=segments[0].kind == "date", ratios=ratios, median=median)
    yield {"label": word.label, "topic": word.topic, "word": json.dumps(asdict(word))}
    ends = [end for one in segments for end in (one.lowest, one.highest) if end is not None]
    for segment, lowest, highest, *_ in segments:
        if lowest is None:
            yield {"segment": segment, "label": word.say(segment)}
            continue
        # A range that reaches the last value is open there, unless it is that value alone.
        up_to = word.between(highest if highest == ends[0] else None, highest)
        onwards = word.between(lowest, lowest if lowest == ends[-1] else None)
        label = (
            up_to
            if lowest == ends[0]
            else onwards
            if highest == ends[-1]
            else word.between(lowest, highest)
        )
        yield {"segment": segment, "label": label, "up_to": up_to, "onwards": onwards}


def _definition(
    settings: dict[str, Any], headers: dict[str, str], spellings: dict[str, dict[str, str]]
) -> str | None:
    """Where the study's churn is in the user's own columns."""
    source = settings["outcome"]["name"]
    label, customer, time, start, end = (
        headers.get(f"{source}.{name}")
        for name in ("churned", "customer_id", "occurred_at", "started_on", "ended_on")
    )
    if label and (values := spellings[f"{source}.churned"]):
        return f"A customer has churned where {label} is {' or '.join(sorted(values.values()))}."
    if customer and time:
        return f"An event is a row with their {customer}, dated by {time}."
    if customer and start:
        return f"A customer is a {customer}, and a subscription runs from {start}{f' to {end}' if end else ''}."
    return None
