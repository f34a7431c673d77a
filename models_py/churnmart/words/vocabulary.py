"""The words for the features that the package makes. Any other goes by its column's own name."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from churnmart.words.phrases import MISSING, Word

BILLING = {"1": "billed monthly", "3": "billed quarterly", "12": "billed yearly"}
OF_SUBSCRIPTIONS = {
    "mrr": Word("Monthly amount", "pays # a month"),
    "mrr_change_90d": Word(
        "Change in the monthly amount", "monthly amount changed by # in 90 days", "growth"
    ),
    "customer_days": Word("Days as a customer", "a customer for # day(s)", "age"),
    "spell_days": Word("Days without a break", "paying for # day(s) without a break", "age"),
    "days_since_last_start": Word(
        "Days on the present subscription", "subscription began # day(s) ago", "age"
    ),
    "days_since_last_end": Word(
        "Days since a subscription ended",
        "a subscription ended # day(s) ago",
        "changes",
        {MISSING: "has never ended a subscription"},
    ),
    "days_to_anniversary": Word("Days to the anniversary", "anniversary in # day(s)", "age"),
    "days_to_renewal": Word(
        "Days to the renewal", "renews in # day(s)", "billing", {"0": "renews today"}
    ),
    "billing_months": Word("Billing", "billed every # months", "billing", BILLING),
    "has_given_notice": Word(
        "Notice", exact={"true": "has given notice", "false": "has given no notice"}
    ),
    "subscription_count": Word("Subscriptions so far", "# subscription(s) so far", "changes"),
    "running_count": Word("Running subscriptions", "# running subscription(s)"),
    "trial_count": Word("Trials", "# trial(s)", exact={"0": "had no trial"}),
    "upgrade_count": Word("Upgrades", "# upgrade(s)", "growth", {"0": "has never upgraded"}),
    "downgrade_count": Word("Downgrades", "# downgrade(s)", exact={"0": "has never downgraded"}),
    "reactivation_count": Word(
        "Returns", "came back # time(s) after leaving", exact={"0": "has never left before"}
    ),
}


def of_study(
    settings: dict[str, Any], headers: dict[str, str], spellings: dict[str, dict[str, str]]
) -> dict[str, Word]:
    """`headers` and `spellings` have the user's own for each column of a staging model, as `source.column`."""
    words: dict[str, Word] = {}
    for name, source in settings["sources"].items():
        own = {key.partition(".")[2]: key for key in headers if key.startswith(f"{name}.")}
        columns = {
            column: Word(headers[key], spellings=spellings.get(key, {}))
            for column, key in own.items()
        }
        if source["role"] == "events":
            words |= dict(_of_log(settings, source, columns))
        elif source["role"] == "subscriptions":
            words |= {
                term: columns[term] for term in source["measures"] if term in columns
            } | OF_SUBSCRIPTIONS
        else:
            words |= columns
    return words


def _of_log(
    settings: dict[str, Any], source: dict[str, Any], columns: dict[str, Word]
) -> Iterator[tuple[str, Word]]:
    """A log that gives no label has its name before all that is said of it."""
    prefix, title = source["feature_prefix"], "" if source["is_outcome"] else f"{_title(source)}: "
    nouns = ("entry", "recorded", "record") if title else ("visit", "came", "event")
    if "net_amount" in source["measures"] and not title:
        nouns = ("order", "ordered", "purchase")
    row = "order" if nouns[0] == "order" else "row"
    words = _habits(settings, *nouns, once=f"{nouns[1]} {'at most' if title else 'only'} once")
    for name, measure in source["measures"].items():
        words |= _of_measure(name, measure, columns, settings["active_days"], row)
    for name, word in words.items():
        exact = {value: title + phrase for value, phrase in word.exact.items()}
        named = replace(
            word, label=title + word.label, phrase=word.phrase and title + word.phrase, exact=exact
        )
        silence = prefix if word.topic == "silence" else None
        yield (
            prefix + name,
            replace(named, topic=word.topic and prefix + word.topic, silence=silence),
        )


def _title(source: dict[str, Any]) -> str:
    """A lone log is named `events`. Its file's name says more, if that is a word."""
    name: str = source["name"]
    if name == source["role"] and (stem := Path(str(source["file"] or "")).stem).isalpha():
        name = stem
    return name.replace("_", " ")


def _habits(
    settings: dict[str, Any], visit: str, came: str, event: str, once: str
) -> dict[str, Word]:
    few, twice = {MISSING: once}, {MISSING: f"{came} at most twice"}
    words = {
        "recency_days": Word(
            f"Days since the last {visit}",
            f"last {visit} # day(s) ago",
            "silence",
            {MISSING: f"no {visit} on record"},
        ),
        "overdue_ratio": Word(
            "Silence against the usual gap", "silent for # times the usual gap", "silence", few
        ),
        "longest_gap_ratio": Word(
            "Silence against the longest gap",
            "silent for # times the longest gap so far",
            "silence",
            few,
        ),
        "tenure_days": Word(f"Days since the first {visit}", f"first {visit} # day(s) ago"),
        "usual_gap_days": Word("Usual gap", f"usually {came} every # day(s)", "gaps", few),
        "longest_gap_days": Word("Longest gap", "longest gap of # day(s)", "gaps", few),
        "last_gap_days": Word(
            "Last gap", f"# day(s) between the last {visit} and the one before", "gaps", few
        ),
        "gap_spread_days": Word("Spread of the gaps", "gaps vary by # day(s)", "gaps", twice),
        "gap_irregularity": Word(
            "Irregularity", "gaps vary by # of the usual one", "gaps", twice, 100, "%"
        ),
        "lapsed_share": Word(
            "Time spent lapsed",
            "lapsed for # of the time",
            "gaps",
            {"0%": "has never lapsed"},
            100,
            "%",
        ),
        "active_day_rate": Word(
            "Active days a month", f"{came} on # day(s) a month", "frequency", scale=30
        ),
        "active_days_year_ago": Word(
            "Activity a year ago",
            f"{came} on # day(s) at this time last year",
            exact={MISSING: "first seen under a year ago"},
        ),
        "mean_session_minutes": Word("Length of a session", "sessions of # minute(s)"),
        "mean_session_gap_hours": Word(
            "Time between sessions", "# day(s) between sessions", "gaps", few, 1 / 24
        ),
    }
    for end, when in (("_short", "very recent"), ("", "recent"), ("_long", "long-term")):
        topic = "silence" if end == "_short" else "frequency"
        words[f"recent_activity{end}"] = Word(
            f"{when.capitalize()} activity", f"about # active day(s), by a {when} count", topic
        )
        words[f"recent_rate{end}"] = Word(
            f"{when.capitalize()} pace",
            f"a {when} pace of # active day(s) a month",
            topic,
            scale=30,
        )
    for days in [None, *settings["window_days"]]:
        end, when = (f"_{days}d", f"in the last {days} days") if days else ("", "in all")
        none = {"0": f"no {visit} {when}" if days else f"no {visit} on record"}
        words[f"event_count{end}"] = Word(
            f"{event.capitalize()}s {when}", f"# {event}(s) {when}", "frequency", none
        )
        words[f"session_count{end}"] = Word(
            f"Sessions {when}", f"# session(s) {when}", "frequency", none
        )
        exact = none if days else none | {"1": f"{came} only once"}
        words[f"active_days{end}"] = Word(
            f"Active days {when}", f"{came} on # day(s) {when}", "frequency", exact
        )
    for short, long in pairwise(settings["window_days"]):
        exact = {
            "0%": f"no {visit} in the last {short} days",
            MISSING: f"no {visit} in the last {long} days",
        }
        phrase = f"last {short} days at # of the {long}-day pace"
        words[f"event_trend_{short}d_{long}d"] = Word(
            f"Trend of the last {short} days", phrase, "trend", exact, 100, "%"
        )
    for part, when in {
        "night": "at night",
        "morning": "in the morning",
        "evening": "in the evening",
        "weekend": "at weekends",
    }.items():
        words[f"{part}_share"] = Word(f"Share {when}", f"# of {event}s {when}", scale=100, unit="%")
    return words


def _of_measure(
    name: str, measure: Any, columns: dict[str, Word], days: int, row: str
) -> dict[str, Word]:
    recently = f"in the last {days} days"
    if isinstance(measure, dict):
        column = columns.get(measure["column"], Word(measure["column"]))
        subject = f"with {column.label} {column.spellings.get(measure['value'], measure['value'])}"
        return {
            f"{name}_count{end}": Word(
                f"{row.capitalize()}s {subject} {when}",
                f"# {row}(s) {subject} {when}",
                name,
                {"0": f"no {row} {subject} {when}"},
            )
            for end, when in (("", "in all"), ("_recent", recently))
        }
    label = (
        "spend" if name == "net_amount" else columns.get(name, Word(name.replace("_", " "))).label
    )
    if measure == "follow_up":
        label = name.replace("_", " ")
    labels = {
        "number": {
            "sum": (f"Total {label}", "total"), "sum_recent": (f"Total {label} {recently}", "total"),
            "rate": (f"Recent {label} a day", "total"), "mean": (f"Average {label}", "size"),
            "max": (f"Largest {label}", "size"), "last": (f"Last day's {label}", "size"),
        },
        "category": {"variety": (f"Variety of {label}", "variety")},
        "follow_up": {
            "count": (f"Number {label}", "count"), "count_recent": (f"Number {label} {recently}", "count"),
            "pending": (f"Number not yet {label}", "pending"), "days_mean": (f"Average days until {label}", "wait"),
            "days_max": (f"Most days until {label}", "wait"),
        },
    }[measure]  # fmt: skip
    return {
        f"{name}_{end}": Word(text, topic=topic if topic == "total" else f"{name} {topic}")
        for end, (text, topic) in labels.items()
    }
