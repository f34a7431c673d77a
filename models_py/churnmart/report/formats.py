"""How numbers and users' text read in the report."""

import math
from typing import Any

UNKNOWN = "\N{EN DASH}"


def number(value: float | None, digits: int = 0) -> str:
    if value is None or not math.isfinite(value):
        return UNKNOWN
    return f"{value:z,.{digits}f}".replace("-", "\N{MINUS SIGN}")


def percent(value: float | None, digits: int = 1) -> str:
    return UNKNOWN if value is None else number(100 * value, digits) + "%"


def money(value: float | None) -> str:
    """Without a symbol, since the data does not name its currency."""
    return number(value, 2 if value is not None and abs(value) < 1000 else 0)


def compact(value: float) -> str:
    units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")]
    size, suffix = next((unit for unit in units if abs(value) >= unit[0]), (1, ""))
    return f"{value / size:z.4g}{suffix}".replace("-", "\N{MINUS SIGN}")


def clip(value: object, length: int = 80) -> str:
    text = UNKNOWN if value is None else str(value)
    return text if len(text) <= length else text[: length - 1] + "\N{HORIZONTAL ELLIPSIS}"


def period(study: dict[str, Any]) -> str:
    """What a study's rates and chances cover."""
    return (
        "in the period that the data covers"
        if study["churn_period"] == "unknown"
        else str(study["churn_period"])
    )
