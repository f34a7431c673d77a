"""All that `init` decided about a study, before any of it is written."""

from dataclasses import dataclass, field
from typing import Any

from churnmart.init.field import Field
from churnmart.init.macros import feature_names
from churnmart.init.naming import Names
from churnmart.init.staging import Staging


@dataclass
class Plan:
    study: str
    settings: dict[str, Any] = field(default_factory=dict)
    outcome: str | None = None
    """The source that gives the label, unless the study has one already."""
    roles: dict[str, str] = field(default_factory=dict)
    fields: dict[str, list[Field]] = field(default_factory=dict)
    """For each source."""
    lines: dict[str, list[str]] = field(default_factory=dict)
    """Select items to add to an input's staging model, or to the features."""
    stagings: dict[str, Staging] = field(default_factory=dict)
    """For each dated input."""
    notes: list[str] = field(default_factory=list)
    names: Names = field(default_factory=Names)
    """The names of the features."""
    descriptions: dict[str, str] = field(default_factory=dict)

    def add_source(self, source: str, staging: Staging, others: list[Field]) -> None:
        """`others` are the fields that no step reads."""
        self.stagings[source], self.fields[source] = staging, staging.fields + others

    def declare(self, source: str, name: str, measure: str | dict[str, str]) -> None:
        """A measure, of which the package makes features."""
        self.source_settings(source).setdefault("measures", {})[name] = measure
        prefix = "" if source == self.roles[source] else f"{source}_"
        self.names.taken.update(prefix + feature for feature in feature_names({name: measure}))

    def source_settings(self, source: str) -> dict[str, Any]:
        settings: dict[str, Any] = self.settings.setdefault("sources", {}).setdefault(source, {})
        return settings
