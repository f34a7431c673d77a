"""All that `init` decided about a study, before any of it is written."""

from dataclasses import dataclass, field
from typing import Any

from churnmart.init.field import Field
from churnmart.init.naming import Names


@dataclass
class Plan:
    study: str
    settings: dict[str, Any] = field(default_factory=dict)
    fields: dict[str, list[Field]] = field(default_factory=dict)
    """For each input: customers, events or subscriptions."""
    lines: dict[str, list[str]] = field(default_factory=dict)
    """Select items, for the places in the model templates that take them."""
    varieties: dict[str, str] = field(default_factory=dict)
    """For each category of a log, the feature that counts its different values."""
    notes: list[str] = field(default_factory=list)
    names: Names = field(default_factory=Names)
    """The names of the features."""
    descriptions: dict[str, str] = field(default_factory=dict)

    def add_feature(self, place: str, sql: str, name: str, description: str) -> None:
        name = self.names.claim(name)
        self.lines.setdefault(place, []).append(f"{sql} as {name}")
        self.descriptions[name] = description
