"""The call list as the page's table has it: a column at a time, with what to show and what to sort by."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from math import isfinite
from typing import Any

from churnmart.report.formats import clip, money, percent
from churnmart.report.queries.tables import Row
from churnmart.words.phrases import OTHERWISE


def columns(study: dict[str, Any]) -> list[Row]:
    """Each has a title, a kind and its values. One of figures also has how they are `shown`."""
    return list(_columns(study)) if study["calls"] else []


def _columns(study: dict[str, Any]) -> Iterator[Row]:
    calls = study["calls"]
    yield {"title": "Rank", "kind": "rank", "values": [call["call_rank"] for call in calls]}
    for name, title in {"customer_id": "Customer", **study["kept"]}.items():
        yield {
            "title": clip(title, 40),
            "kind": "kept",
            "values": [clip(call[name] or "", 200) for call in calls],
        }
    figures: list[tuple[str, str, Callable[[Any], str]]] = [
        ("churn_probability", "Chance of churn", percent),
        ("value_at_risk", "Value at risk", money),
        ("uplift", "Fall in risk with the offer", percent),
        ("expected_gain", "Gain from the offer", money),
    ]
    for name, title, say in figures:
        if any(call[name] is not None for call in calls):
            shown = [
                say(call[name]) + "*" * (say is money and call["is_value_typical"])
                for call in calls
            ]
            yield {
                "title": title,
                "kind": "n",
                "values": [_plain(call[name], {}) for call in calls],
                "shown": shown,
            }
    yield {"title": "Why", "kind": "why", "values": list(map(_why, calls))}
    for attribute in study["attributes"]:
        spellings = OTHERWISE | attribute["spellings"]
        values = [_plain(value, spellings) for value in attribute["values"]]
        yield {"title": clip(attribute["label"], 60), "kind": "attribute", "values": values}


def _why(call: Row) -> str:
    notice = [f"leaves on {call['leaves_on']}"] if call["leaves_on"] else []
    said = [
        *notice,
        *(clip(call[f"reason_{rank}"], 160) for rank in (1, 2, 3) if call[f"reason_{rank}"]),
    ]
    return "\n".join(said)


def _plain(value: object, spellings: dict[str, str]) -> float | str | None:
    if value is None:
        return None
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return round(float(value), 4) if isfinite(value) else None
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return clip(spellings.get(text, text))
