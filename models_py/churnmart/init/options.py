"""What the user said on the command line. Empty means that `init` has to find out."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

PER_SOURCE = ("events_id", "time", "type", "amount", "quantity")
# The other values of --amount-per are for subscriptions.
UNITS_OF_LOGS = ("order", "row")


@dataclass(frozen=True)
class Options:
    directory: Path
    study: str | None = None
    add: bool | None = None
    customers: str | None = None
    events: tuple[str, ...] = ()
    subscriptions: str | None = None
    columns: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The flags of PER_SOURCE as they were given. A source's own options have its column under each name."""
    sheet: str | None = None
    table: str | None = None
    id: str | None = None
    customers_id: str | None = None
    events_id: str | None = None
    date_format: str | None = None
    decimal: str | None = None
    time_zone: str | None = None

    label: str | None = None
    churned_value: tuple[str, ...] = ()
    last_seen: str | None = None
    value: str | None = None
    treatment: str | None = None
    control_value: str | None = None
    keep: tuple[str, ...] = ()
    fixed: tuple[str, ...] = ()

    time: str | None = None
    type: str | None = None
    amount: str | None = None
    quantity: str | None = None
    amount_per: tuple[str, ...] = ()
    cents: bool | None = None
    rate: tuple[tuple[str, float], ...] = ()
    status: tuple[tuple[str, str], ...] = ()
    trust: str | None = None
    start: str | None = None
    end: str | None = None
    end_inclusive: bool | None = None
    concurrent_plans: str | None = None

    horizon_days: int | None = None
    active_days: int | None = None
    gap_days: int | None = None
    grace_days: int | None = None
    min_events: int | None = None
    cutoff: tuple[datetime, ...] = ()
    as_of: datetime | None = None
