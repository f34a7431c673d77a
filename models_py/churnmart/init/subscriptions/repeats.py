"""One subscription on several rows: its versions, or its twin from a migration."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from churnmart.init.field import Field
from churnmart.init.staging import text
from churnmart.init.subscriptions.export import Export
from churnmart.init.subscriptions.intervals import PLANS

OWN_IDS = r"^(sub(scription)?|contract|membership)_?(id|uuid|key|no|number)$|^(id|uuid)$"
SYSTEMS = r"system|source|platform|gateway|provider|processor|origin|migrated|imported|legacy"
AFTER_THE_FACT = ["ended_on", "has_notice", "noticed_on", "renews_on"]
IS_EMPTY = "ended_on <= started_on"


@dataclass(frozen=True)
class Versions:
    key: str
    order: str
    is_dated: bool
    """Whether `order` is the time from which a version held. Otherwise only the last one counts."""


def find_versions(export: Export) -> Versions | None:
    """The rows of one subscription differ in when they were written."""
    staging = export.staging
    ids = sorted(staging.unread(OWN_IDS), key=lambda column: column.distinct)
    own_id = Field("text", ids[0].header) if ids and ids[0].distinct < ids[0].filled else None
    dated = export.roles.peek("valid_from", "updated", "created")
    orders = (
        [replace(export.staging.date_field(dated), macro="timestamp")]
        if dated and dated.filled
        else []
    )
    orders += filter(None, map(export.reader.numbers.field, staging.unread(r"version|revision")))
    key = "customer_id, " + (staging.read(own_id) if own_id else "started_on")

    def adds_rows(order: str) -> bool:
        more, rows = staging.ask(
            f"count(distinct ({key}, started_on, {order})) - count(distinct ({key}, started_on)), count(*)"
        )
        # Without its id, two subscriptions of one day must not pass for one.
        return bool(more > (0 if own_id else 0.1 * rows))

    for field in orders:
        with staging.trying(field) as order:
            is_order = adds_rows(order)
        if is_order:
            return Versions(key, staging.read(field), field.macro == "timestamp")
    if not own_id:
        return None
    overlaps = f"lead(started_on) over (partition by {key} order by started_on)"
    if (
        export.share(
            f"{overlaps} < coalesce(ended_on, date '9999-12-31')", f"{overlaps} > started_on"
        )
        > 0.5
    ):
        return Versions(key, "started_on", True)
    return (
        Versions(key, "coalesce(ended_on, started_on)", False)
        if adds_rows("ended_on is null")
        else None
    )


def take_last_word(export: Export, versions: Versions) -> None:
    staging, own = (
        export.staging,
        f"over (partition by {versions.key} order by {versions.order}, ended_on nulls first",
    )
    if not versions.is_dated:
        is_older = f"count(*) {own} rows between 1 following and unbounded following) > 0"
        return staging.drop(
            "last_versions", "Only a subscription's last version counts.", is_older, windowed=True
        )
    names = [name for name in [*AFTER_THE_FACT, export.status] if name and staging.has(name)]
    last = {
        name: f"arg_max_null({name}, ({versions.order}, ended_on is not null)) over (partition by {versions.key})"
        for name in names
    }
    staging.change("last_word", "How a subscription ended is what its last version says.", **last)
    amount = staging.amount or "null"
    is_same = f"row_number() {own}) > 1\n    and {amount} is not distinct from lag({amount}) {own})"
    staging.drop(
        "new_prices",
        "A version with the amount of the one before adds nothing.",
        is_same,
        windowed=True,
    )


def cut_versions(export: Export, versions: Versions, paid_from: str | None) -> None:
    own = f"over (partition by {versions.key} order by {versions.order})"
    began = f"greatest(started_on, {paid_from})" if paid_from else "started_on"
    day = f"cast({versions.order} as date)"
    export.staging.change(
        "versions",
        "Each version holds until the next.",
        started_on=f"if(row_number() {own} = 1, started_on, greatest(started_on, {day}))",
        ended_on=f"least(ended_on, lead({day}) {own})",
        billed_from=f"min({began}) over (partition by {versions.key})",
    )
    export.staging.drop("lasting", "It held for less than a day.", IS_EMPTY)


def end_twins(export: Export) -> None:
    """A migration leaves the old system's row beside the new one's. The old one ends where its twin begins."""
    staging = export.staging
    is_old: Callable[[str], str]
    if staging.count(export.is_status("replaced")):
        is_old, match = (lambda row: f"{row}.{export.is_status('replaced')}"), ""
    elif staging.amount and not export.options.concurrent_plans and (found := _old_twin(export)):
        is_old, match = found, " and twin.amount = own.amount"
    else:
        return
    twin = f"""(
    select min(twin.started_on) from {staging.last} as twin
    where twin.customer_id = own.customer_id{match} and twin.started_on >= own.started_on
        and ({is_old("twin")}) is not true
)"""
    why = "A migrated subscription ends where its twin begins."
    staging.change(
        "migrations", why, ended_on=f"if({is_old('own')}, least(ended_on, {twin}), ended_on)"
    )
    staging.drop("without_twins", "Its twin covers all of it.", IS_EMPTY)


def _old_twin(export: Export) -> Callable[[str], str] | None:
    """What tells the old row of each pair, where customers have two of one price at once."""
    staging = export.staging

    def pairs(select: str, mark: str = "null") -> tuple[Any, ...]:
        following = "over (partition by customer_id, amount order by started_on, ended_on)"
        return staging.ask(
            select,
            f"""from (
            select started_on, ended_on, {mark} as mark, lead(started_on) {following} as next_start,
                lead(ended_on) {following} as next_end, lead({mark}) {following} as next_mark
            from rows where amount > 0
        ) where next_start < coalesce(ended_on, date '9999-12-31')""",
        )

    def differs(mark: str) -> bool:
        return bool(pairs("avg((mark is distinct from next_mark)::integer)", mark)[0] >= 0.9)

    count, together, first_day, last_day = pairs(
        "count(*), avg((next_start = started_on)::integer), mode(next_start), mode(ended_on)"
    )
    if count < 3:
        return None
    marks = [(c, "{}") for c in staging.unread(SYSTEMS) if c.distinct <= 4]
    marks += [
        (c, "({} is not null)")
        for c in staging.unread(r"migrated\w*|(previous|old|legacy|original)_\w*id")
        if c.filled < c.rows
    ]
    marks += [(c, "regexp_extract({}, '^[a-z]*')") for c in staging.unread(OWN_IDS)]
    for column, form in marks:
        with staging.trying(field := Field("category", column.header)) as name:
            mark = form.format(name)
            (systems,) = staging.ask(
                "list(mark::varchar order by last, size)",
                f"from (select {mark} as mark, max(started_on) as last, count(*) as size from rows group by all)",
            )
            is_system = len(systems) <= 4 and differs(mark)
        if is_system:
            name, old = staging.read(field), "false" if "null" in form else systems[0]
            value = "null" if old is None else text(old)
            return lambda row: (
                f"cast({form.format(f'{row}.{name}')} as varchar) is not distinct from {value}"
            )
    if count < max(5, 0.02 * staging.ask("count(distinct customer_id)")[0]):
        return None
    began, ended = pairs(
        f"count(*) filter (next_start = '{first_day}' and started_on < next_start) / count(*), "
        f"count(*) filter (ended_on::varchar = '{last_day}' and next_end is distinct from ended_on) / count(*)"
    )
    if began >= 0.5:
        return lambda row: f"{row}.started_on < date '{first_day}'"
    if ended >= 0.5:
        return lambda row: f"{row}.ended_on = date '{last_day}'"
    for column in staging.unread(PLANS) if together >= 0.8 else []:
        with staging.trying(Field("category", column.header)) as plan:
            together = 0 if differs(plan) else together
    if together >= 0.8:
        raise export.survey.error(
            f"{count:,} subscriptions have a twin with the same customer, start and amount. Pass --concurrent-plans "
            "replace if they are copies, as from a migration, or --concurrent-plans add if both are paid for."
        )
    return None
