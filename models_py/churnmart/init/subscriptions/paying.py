"""Who is a customer: not a trial, and not one whose first payment failed."""

from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.staging import call, text
from churnmart.init.subscriptions.export import LATELY, Export, any_of
from churnmart.init.subscriptions.intervals import PLANS
from churnmart.init.survey import Column

MAX_TRIAL_DAYS = 62
# One who fails to pay and is gone this soon has not paid for a month.
RETRY_DAYS = 25
PAID_SO_FAR = (
    r"(total|lifetime)_(paid|spend|spent|revenue|payments)|"
    r"(invoices|payments)_(paid|made)|paid_invoices|successful_payments"
)
REASONS = r"(cancel\w*|churn|end|expiration|termination)_(details_)?(reason|type|cause)|^reason$"


def drop_never_paid(export: Export) -> None:
    staging = export.staging
    is_period = export.shape == "periods"
    signs = [
        export.is_status("never_paid", "failed") if is_period else export.is_status("never_paid")
    ]
    if is_period and (refunded := export.date("refunded")):
        signs.append(f"{refunded} is not null")
    for column in staging.unread(PAID_SO_FAR)[:1] if export.shape == "subscriptions" else []:
        if field := export.reader.numbers.field(column):
            signs.append(f"{staging.read(field)} = 0")
    if condition := any_of(*signs):
        staging.drop("paid_for", "Nothing was ever paid for these.", condition)


def first_paid_day(export: Export) -> str | None:
    """The day on which a trial ends, where a subscription begins with one."""
    staging = export.staging
    if trial_end := export.date("trial_end"):
        if start := export.roles.peek("trial_start"):
            with staging.trying(export.staging.date_field(start)) as began:
                is_a_gift = staging.count(f"{began} > started_on + 7") > 0
            if is_a_gift and export.shape == "subscriptions":
                return f"if({export.date('trial_start')} <= started_on + 7, {trial_end}, null)"
        return trial_end
    for column in staging.unread(r"trial_(\w+_)?days"):
        if export.shape == "subscriptions" and (field := export.reader.numbers.field(column)):
            return f"(started_on + cast({staging.read(field)} as integer))"
    return None


def free_trials(export: Export) -> str | None:
    """Sets the amount of rows that are trials to zero. Gives the first paid day of those that begin with one."""
    staging = export.staging
    signs, paid_from = [export.is_status("trial")], first_paid_day(export)
    if not paid_from and (column := export.roles.peek("first_paid", "activated")) and column.filled:
        with staging.trying(export.staging.date_field(column)) as day:
            is_settled = f"ended_on is null and started_on < {LATELY} - {MAX_TRIAL_DAYS}"
            is_soon = (
                export.share(
                    f"{day} between started_on and started_on + {MAX_TRIAL_DAYS}", is_settled
                )
                >= 0.95
            )
        if is_soon:
            paid_from = export.date("first_paid", "activated")
            signs.append(f"{paid_from} is null")
    signs += [
        _marks_trials(export, column)
        for column in staging.unread(
            rf"trial\w*|type|{PLANS}", but="had|has|was|used|converted|from"
        )
    ]
    if condition := any_of(*signs):
        staging.change(
            "trials",
            "A trial brings in nothing.",
            amount=f"if({condition}, 0, {staging.amount or 'cast(null as double)'})",
        )
        staging.amount = "amount"
    return paid_from


def _marks_trials(export: Export, column: Column) -> str:
    """A flag or a plan that says trial, on rows that are as short as trials. A long one only began as a trial."""
    words = sorted(word for word in column.words() if mentions(word, "trial"))
    if column.is_flag and mentions(column.name, r"trial\w*"):
        field, test = Field("flag", column.header), ""
    elif words and column.distinct <= 50:
        field, test = Field("category", column.header), f" in ({', '.join(map(text, words))})"
    else:
        return ""
    with export.staging.trying(field) as name:
        is_short = f"coalesce(ended_on, {LATELY}) - started_on <= {MAX_TRIAL_DAYS}"
        is_priced = not export.staging.amount or export.staging.count(
            f"{name}{test} and amount != 0"
        )
        is_trial = is_priced and export.share(is_short, name + test) >= 0.95
    return export.staging.read(field) + test if is_trial else ""


def split_trials(export: Export, paid_from: str) -> None:
    staging = export.staging
    amount = f"if(is_trial_part, 0, {staging.amount or 'cast(null as double)'}) as amount"
    old, new = (f",\n        {amount}", "") if staging.amount else ("", f",\n    {amount}")
    staging.reshape(
        "after_trials",
        "A trial is a free row of its own. Only one who stayed past it has a paid one.",
        f"""select
    * exclude (is_trial_part) replace (
        if(is_trial_part, started_on, greatest(started_on, {paid_from})) as started_on,
        if(is_trial_part, least(ended_on, {paid_from}), ended_on) as ended_on{old}
    ){new}
from {staging.last} cross join (values (true), (false)) as parts (is_trial_part)
where if(
    is_trial_part,
    {paid_from} > started_on,
    ({paid_from} > started_on and ended_on <= {paid_from} + 1) is not true
)""",
    )
    staging.amount = "amount"


def mark_failures(export: Export, paid_from: str | None) -> None:
    """Gives the rows is_payment_failure, where the export tells why they ended."""
    staging, signs = export.staging, []
    for column in staging.unread(REASONS):
        # Reasons that never speak of payment are those of a survey, and tell nothing of the others.
        if column.count(macros().means_failed_payment("lower(cell)")):
            signs.append(
                call("means_failed_payment", staging.read(Field("category", column.header)))
            )
    if failed_on := export.date("failed"):
        signs.append(f"abs(ended_on - {failed_on}) <= {MAX_TRIAL_DAYS}")
    signs.append(staging.flag("involuntary|delinquent") or "")
    if not (any_of(*signs) or staging.count(export.is_status("failed"))):
        return
    condition = any_of(export.is_status("failed"), *signs)
    staging.change(
        "causes",
        "Whether it ended because a payment failed.",
        is_payment_failure=f"({condition}) is true",
    )
    if export.shape == "subscriptions":
        began = f"greatest(started_on, {paid_from})" if paid_from else "started_on"
        days = (
            f"least({RETRY_DAYS}, {RETRY_DAYS} * billing_months)"
            if staging.has("billing_months")
            else RETRY_DAYS
        )
        staging.drop(
            "ever_paid",
            "Its very first payment failed.",
            f"is_payment_failure and ended_on - {began} < {days}",
        )
