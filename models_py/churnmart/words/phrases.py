"""How a feature's value, or a range of them, is said."""

import json
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import floor, isnan, log10

MISSING = "(missing)"
OTHERWISE = {"true": "yes", "false": "no", "(other)": "a rare one"}


def rounded(number: float) -> str:
    """Whole from 100 up, and otherwise two digits that count, or three from 10: 1,235, 70.4, 0.0083."""
    if abs(number) >= 100 or number == round(number):
        return f"{number:z,.0f}"
    digits = 1 if abs(number) >= 1 else min(12, 1 - floor(log10(abs(number))))
    return f"{number:z.{digits}f}".rstrip("0").removesuffix(".")


@dataclass
class Word:
    label: str
    phrase: str | None = None
    """With # for the value, and (s) for a plural. By default, the label and the value."""
    topic: str | None = None
    """Features of one topic say nearly the same."""
    exact: dict[str, str] = field(default_factory=dict)
    """Whole phrases for some values."""
    scale: float = 1
    unit: str = ""
    is_date: bool = False
    median: float | None = None
    spellings: dict[str, str] = field(default_factory=dict)
    """A category as the user's file has it."""
    ratios: dict[str, float] = field(default_factory=dict)
    """A category's churn over the average."""
    silence: str | None = None
    """For a feature of how long a customer has been silent, how its log's features begin."""

    def show(self, number: float) -> str:
        if self.is_date:
            return str(date(1970, 1, 1) + timedelta(min(max(floor(number), -719_000), 2_900_000)))
        return rounded(number * self.scale) + self.unit

    def say(self, value: str) -> str:
        if value in self.exact:
            return self.exact[value]
        if value == MISSING:
            return f"{self.label} is not known"
        if not self.phrase:
            return f"{self.label} is {self.spellings.get(value) or OTHERWISE.get(value, value)}"
        before, _, after = self.phrase.rpartition("#")
        return before + value + after.replace("(s)", "" if value == "1" else "s")

    def between(self, lowest: float | None, highest: float | None) -> str:
        """An end that is None is open."""
        low, high = (None if end is None else self.show(end) for end in (lowest, highest))
        if low and high:
            return self.say(low if low == high else f"{low} to {high}")
        if low:
            return self.say(f"{low} or {'later' if self.is_date else 'more'}")
        return self.say(f"{high} or less" if str(high).startswith("-") else f"up to {high}")

    def reason(self, value: float | str) -> str:
        """A customer's value, beside the others'."""
        if isinstance(value, str):
            ratio = f"{self.ratios.get(value, 1):.1f}"
            return self.say(value) + (
                "" if ratio == "1.0" else f", with {ratio} times the average churn"
            )
        if isnan(value):
            return self.say(MISSING)
        own, typical = self.show(value), self.median
        if typical is None or self.show(typical) == own or own in self.exact:
            return self.say(own)
        sides = ("before", "after") if self.is_date else ("below", "above")
        return f"{self.say(own)}, {sides[int(value > typical)]} the typical {self.show(typical)}"


def silence(recency: Word, days: float, usual_gap: float) -> str | None:
    """A customer's silence, where it is long for them or else beside the others'."""
    if not days > max(usual_gap, 1):
        return recency.reason(days) if days > (recency.median or 0) else None
    said, gap = recency.exact[MISSING].removesuffix("on record"), round(usual_gap)
    return f"{said}for {rounded(days)} days; usually every {gap if gap > 1 else 'day'}"


def words_from(stored: str) -> dict[str, Word]:
    return {feature: Word(**fields) for feature, fields in json.loads(stored).items()}
