"""Decisions about a subscription list, in the order of its staging model's steps."""

from churnmart.init.columns import OUTCOME, ColumnReader
from churnmart.init.customer_ids import id_field
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import Names, mentions
from churnmart.init.options import Options
from churnmart.init.plan import Plan
from churnmart.init.real_rows import drop_tests
from churnmart.init.staging import Staging
from churnmart.init.subscriptions import billing, contradictions, paying, periods, repeats, span
from churnmart.init.subscriptions.ends import Ends
from churnmart.init.subscriptions.export import LAG_DAYS, LATELY, Export
from churnmart.init.subscriptions.intervals import PLANS, read_interval
from churnmart.init.subscriptions.snapshots import join_snapshots
from churnmart.init.subscriptions.status import read_status
from churnmart.init.survey import Survey

# What is agreed when a subscription begins. Anything else may have been written later.
TERMS = (
    r"plan|tier|product|package|edition|seats|licen[sc]es|quantity|billing|term|contract|channel|"
    r"source|campaign|referr\w+|country|region|industry|store|platform|collection_method"
)
NOT_TERMS = (
    rf"{OUTCOME}|current|last|next|remaining|completed|cycles|total|issues?|fail\w+|transaction"
)
# The columns that the steps and the macros add to subscriptions.
TAKEN = "started_on ended_on amount is_free is_trial_part is_bound days_to_renewal"


def plan_subscriptions(plan: Plan, survey: Survey, options: Options) -> None:
    names = Names([*TAKEN.split(), *macros().billing_columns(), *plan.names.taken])
    staging = Staging(ColumnReader(survey, options), names, once=True)
    staging.read(id_field(survey, options.id, "--id"), "customer_id")
    export = Export(plan, staging, options)
    span.read_span(export)
    read_status(export)
    contradictions.settle_states(export)
    amount = billing.read_amount(export)
    drop_tests(staging)
    paying.drop_never_paid(export)
    told = read_interval(export)
    if amount:
        billing.to_monthly(export, amount, told)
    if export.shape == "snapshots":
        join_snapshots(export)
        paying.free_trials(export)
    else:
        _settle_dates(export)

    if not staging.amount:
        plan.lines["subscriptions"] = ["cast(null as double) as amount"]
    if amount:
        _compare_concurrent_totals(export)
    else:
        plan.notes.append("No column is plainly an amount, so there is no revenue. See --amount.")
    _explain_extremes(export)
    plan.add_source("subscriptions", staging, _other_fields(export))


def _settle_dates(export: Export) -> None:
    periods.end_payments(export)
    Ends(export).settle()
    paid_from = paying.free_trials(export)
    versions = repeats.find_versions(export) if export.shape == "subscriptions" else None
    _note_last_seen(export, bool(paid_from), versions)
    if versions:
        repeats.take_last_word(export, versions)
    if export.shape == "subscriptions":
        repeats.end_twins(export)
        contradictions.drop_undated(export)
    paying.mark_failures(export, paid_from)
    if versions and versions.is_dated:
        repeats.cut_versions(export, versions, paid_from)
    if paid_from:
        paying.split_trials(export, paid_from)
    if export.shape == "periods":
        periods.bridge_renewals(export)
    span.require_exclusive_ends(export)


def _note_last_seen(export: Export, has_trials: bool, versions: repeats.Versions | None) -> None:
    """The data's end is told from these days, and not from paid starts that may lie ahead."""
    staging = export.staging
    days = [
        export.date("period_start") if export.shape == "subscriptions" else None,
        "if(noticed_on < ended_on, noticed_on, null)" if staging.has("noticed_on") else None,
    ]
    if has_trials or versions or any(days):
        why = "The last day on which the row shows that something had happened."
        staging.change(
            "last_seen", why, seen_on=f"greatest({', '.join(['started_on', *filter(None, days)])})"
        )


def _other_fields(export: Export) -> list[Field]:
    """The terms, the kept columns, and what is left out."""
    plan, staging, reader = export.plan, export.staging, export.reader
    kept = [export.survey.named(name, "--keep") for name in export.options.keep]
    if staging.has("billing_months"):
        plan.declare("subscriptions", "billing_months", "term")
    fields = []
    for column in export.survey.columns:
        uses = [field for field in staging.fields if field.header == column.header]
        # A plan's name may also give its interval, or say that it is a trial.
        is_plan = mentions(column.name, PLANS) and all(
            f.macro == "category" or "otherwise" in f.arguments for f in uses
        )
        if column in kept:
            field = Field("text", column.header, remark="shown in the call list, never trained on")
        elif uses and not is_plan:
            continue
        elif (
            mentions(column.name, TERMS)
            and not mentions(column.name, NOT_TERMS)
            and not reader.dates.holds_dates(column)
        ):
            field = reader.field(column)
            if field.macro != "ignore" and _is_rewritten(export, field):
                field = Field.ignored(
                    column.header, "those who left have a value of their own in it"
                )
        else:
            field = Field.ignored(column.header, "not known to be fixed at the start")
        if twin := next((use for use in uses if use.call == field.call), None):
            staging.helpers.remove((field := twin).name)
        else:
            fields.append(field := field.called(staging.names.claim(column.header)))
        if field.macro != "ignore":
            plan.declare("subscriptions", field.name, "term")
        if column in kept:
            plan.settings.setdefault("keep", []).append(field.name)
    return fields


def _is_rewritten(export: Export, field: Field) -> bool:
    """Whether a value marks many of the leavers and nobody else, as a plan that becomes `Free` does."""
    if export.shape != "subscriptions":
        return False
    with export.staging.trying(field) as name:
        # A plan that is no longer sold has only leavers too, but none who joined lately.
        (is_mark,) = export.staging.ask(
            "bool_or(size >= greatest(10, leavers / 4) and ended >= 0.98 * size and is_recent)",
            f"""from (
                select
                    count(*) as size, count(ended_on) as ended, sum(count(ended_on)) over () as leavers,
                    max(started_on) > {LATELY} - 180 as is_recent, sum(count(*)) over () as everybody
                from (from rows qualify started_on = max(started_on) over (partition by customer_id))
                where {_is_paid(export)} group by {name}
            ) where leavers < 0.8 * everybody""",
        )
    return bool(is_mark)


def _is_paid(export: Export) -> str:
    return "amount is distinct from 0" if export.staging.amount else "true"


def _explain_extremes(export: Export) -> None:
    """Judged by those who began long enough ago to have left."""
    (left,) = export.staging.ask(
        "avg(has_left::integer)",
        f"""from (
            select bool_and(coalesce(ended_on <= {LATELY}, false)) as has_left from rows
            where {_is_paid(export)} group by customer_id having min(started_on) < {LATELY} - {2 * LAG_DAYS}
        )""",
    )
    if left in (0, 1):
        finding, words = ("all", "Every customer") if left else ("none", "No customer")
        export.plan.notes.append(
            f"{words} has left. {macros().likely_cause('subscriptions', finding)}"
        )


def _compare_concurrent_totals(export: Export) -> None:
    plan = export.plan
    added, replaced = export.staging.ask(
        "sum(added), sum(newest)",
        """from (
            select
                sum(amount) as added,
                max_by(amount, (started_on, amount)) filter (amount > 0) + sum(least(amount, 0)) as newest
            from rows
            where amount != 0 and coalesce(ended_on > (select max(started_on) from rows), true)
            group by customer_id
        )""",
    )
    if added and round(added - replaced, 2):
        plan.settings.setdefault("concurrent_plans", "add")
        plan.notes.append(
            f"Some customers have several subscriptions at once. Monthly revenue at the end is {added:,.2f} "
            f"if they add up, and {replaced:,.2f} if the newest replaces the others. "
            f"The study has concurrent_plans: {plan.settings['concurrent_plans']} (add or replace)."
        )
