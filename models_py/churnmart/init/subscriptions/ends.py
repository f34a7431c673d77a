"""When a subscription ends, where its status and its dates each tell a part."""

from textwrap import indent

from churnmart.init.naming import mentions
from churnmart.init.staging import call
from churnmart.init.subscriptions.export import LATELY, Export, any_of, first_of

CANCEL_FLAGS = (
    r"cancel\w*_at_(\w+_)?end|non_renewing|pending_cancel\w*|will_cancel|^(is_|has_)?cancel(l?ed)?$"
)
# A status may be this many days behind the dates, as while a payment is retried.
LAG_DAYS = 35
# Up to this share of rows may contradict themselves without a question.
STRAY_SHARE = 0.02


def settle_ends(export: Export) -> None:
    """Gives the rows ended_on and has_notice and, where the export has them, noticed_on and renews_on."""
    staging = export.staging
    flag, noticed = staging.flag(CANCEL_FLAGS), export.date("noticed", "cancelled")
    planned, period_end = export.date("planned_end"), export.date("period_end")
    is_stated = bool(export.end)
    if is_stated and export.shape != "periods":
        _open_placeholders(export)
        is_stated = not _is_first_term(export, noticed)
        if (
            is_stated
            and export.status
            and not export.options.trust
            and not _is_day_of_notice(export)
        ):
            _check_running(export)
    is_running = export.is_status("running", "trial")
    is_paid_until = export.shape == "periods" or (
        is_stated
        and export.share("ended_on is not null", is_running if export.status else "true") > 0.8
    )
    if export.end and not noticed and _is_day_of_notice(export):
        noticed, is_stated = "ended_on", False
    was_cancelled = noticed and f"{noticed} is not null" + (
        f" and not ({is_running} and not {flag})" if flag and export.status else ""
    )
    signs = any_of(
        export.is_status("ended", "notice", "failed"),
        flag,
        was_cancelled and f"({was_cancelled})",
        planned and f"{planned} is not null",
        "ended_on < date '2090-01-01'"
        if is_stated and not is_paid_until and not _has_fixed_terms(export)
        else None,
    )
    facts = {
        "has_notice": f"({signs}) is true" if signs else None,
        "noticed_on": noticed and f"if({was_cancelled}, {noticed}, null)",
        "renews_on": period_end or ("ended_on" if is_paid_until else None),
    }
    if known := {name: sql for name, sql in facts.items() if sql}:
        staging.change(
            "cancellations",
            "Who has said that they will leave, and when the others renew.",
            **known,
        )
    if export.shape == "periods":
        return
    stated = "ended_on" if is_stated else None
    if not (
        stated
        or noticed
        or planned
        or period_end
        or export.date("paused")
        or (export.status and export.roles.peek("updated"))
    ):
        raise export.survey.ask(
            "the end date",
            "--end",
            [c for c in export.reader.dates.columns if c in staging.unread()],
        )
    end = first_of(
        stated,
        planned,
        export.date("paused"),
        *_implied_ends(export, flag, noticed and "noticed_on", period_end),
    )
    cases = [f"when has_notice then {end}"] if signs and end != "ended_on" else []
    otherwise = stated or period_end
    if (
        export.status
        and otherwise
        and (is_paid_until or not stated)
        and export.options.trust != "dates"
    ):
        cases.insert(0, f"when {is_running} and not has_notice then null")
    elif export.status and export.options.trust == "status":
        is_last = "started_on = max(started_on) over (partition by customer_id)"
        cases.insert(
            0, f"when {is_running} and {is_last} and ended_on <= max(started_on) over () then null"
        )
    if cases or not stated:
        lines = "".join("\n" + indent(case, "    ") for case in cases)
        why = "The day on which it stops being paid for, by its status and its dates."
        staging.change(
            "ends",
            why,
            ended_on=f"case{lines}\n    else {first_of(otherwise)}\nend"
            if cases
            else first_of(otherwise),
        )


def _implied_ends(
    export: Export, flag: str | None, noticed: str | None, period_end: str | None
) -> list[str | None]:
    """For a subscription that is cancelled and has no end date: the first of these that it has."""
    still_runs = any_of(flag, export.is_status("running", "trial", "notice"))
    has_interval = export.staging.has("billing_months")
    if (
        not period_end
        and has_interval
        and still_runs
        and export.staging.count(f"has_notice and ({still_runs})")
    ):
        day = (
            f"coalesce({noticed}, max(started_on) over ())"
            if noticed
            else "max(started_on) over ()"
        )
        period_end = call("next_renewal", "started_on", "billing_months", day)
        period_end = period_end if noticed else f"if({still_runs}, {period_end}, null)"
    # The period that could not be collected was not paid for.
    unpaid_from = export.date("period_start") if export.status else None
    failed_on = (
        unpaid_from and f"if({export.is_status('failed')}, {first_of(noticed, unpaid_from)}, null)"
    )
    if not (noticed and period_end):
        no_other_date = export.status and not (export.end or noticed or period_end)
        return [failed_on, noticed, period_end, export.date("updated") if no_other_date else None]
    # Those who cancelled lately show whether a cancellation takes effect at once.
    is_pending = f"{noticed} is not null and renews_on > {LATELY}"
    ends_at_once = (
        flag
        or export.end
        or (
            export.staging.has("renews_on")
            and export.share(export.is_status("ended"), is_pending) > 0.5
            and not _says_expired(export)
        )
    )
    if ends_at_once and still_runs and noticed != "ended_on" and export.staging.has("renews_on"):
        return [failed_on, f"if({still_runs}, {period_end}, {noticed})", period_end]
    return [failed_on, period_end, noticed]


def _says_expired(export: Export) -> bool:
    """Beside `expired`, `canceled` is what is still paid for."""
    return "expired" in export.survey.named(_status_header(export), "--status").words()


def _open_placeholders(export: Export) -> None:
    """Running rows may all carry one end: the day of the export, or one far off."""
    staging = export.staging
    day, rows, runner_up, total, lately = staging.ask(
        f"arg_max(ended_on, size), max(size), coalesce(max(size, 2)[2], 0), (select count(*) from rows), {LATELY}",
        "from (select ended_on, count(*) as size from rows where ended_on is not null group by ended_on)",
    )
    if not day or (day - lately).days < -1 or rows <= max(total / 10, 4 * runner_up, 3):
        return
    shared = (
        f"date '{day}'"
        if (day - lately).days > 2 * 365
        else (
            f"(\n    select ended_on from {staging.last} group by ended_on\n"
            f"    having count(*) > (select count(*) from {staging.last}) / 10 order by count(*) desc limit 1\n)"
        )
    )
    open_ended = f"nullif(ended_on, {shared})"
    if export.status and not shared.startswith("date"):
        open_ended = f"if({export.is_status('ended')}, ended_on, {open_ended})"
    staging.change(
        "open_ends", "Running subscriptions all carry one end, which is none.", ended_on=open_ended
    )


def _is_first_term(export: Export, cancelled: str | None) -> bool:
    """Many who cancel do so long after it, so the subscription renewed."""
    return (
        bool(cancelled)
        and not export.options.end
        and export.share(f"{cancelled} > ended_on + {LAG_DAYS}", f"{cancelled} is not null") > 0.1
    )


def _is_day_of_notice(export: Export) -> bool:
    """The only date is the cancellation's, and those who cancelled lately are still running."""
    is_named_so = (
        export.end and mentions(export.end.header, r"cancel\w*") and not export.options.end
    )
    is_pending = f"ended_on between {LATELY} - {LAG_DAYS} and {LATELY}"
    return bool(
        is_named_so
        and export.staging.has("billing_months")
        and export.share(export.is_status("running", "notice"), is_pending) > 0.2
    )


def _has_fixed_terms(export: Export) -> bool:
    """Whether the ends that lie ahead are those of contracts, whole years after their starts, and so no notices."""
    is_ahead = f"ended_on > {LATELY} + {LAG_DAYS}"
    return (
        export.staging.count(is_ahead) >= 10
        and export.share("(ended_on - started_on + 5) % 365 <= 10", is_ahead) > 0.5
    )


def _check_running(export: Export) -> None:
    """Asks where many rows say that they run, and their customers' last ends have long passed."""
    is_last = (
        "ended_on = max(coalesce(ended_on, date '9999-12-31')) over (partition by customer_id)"
    )
    is_running = export.is_status("running")
    assert export.end
    stale = export.staging.count(f"{is_running} and ended_on < {LATELY} - {LAG_DAYS} and {is_last}")
    if stale > max(1, STRAY_SHARE * export.staging.count(is_running)):
        raise export.survey.error(
            f"{stale:,} rows have a status ({_status_header(export)!r}) that says running, and an end "
            f"({export.end.header!r}) that has long passed. Pass --trust status if they still run, as after a "
            "first term, or --trust dates if they have ended. Or name the true end with --end."
        )
    if stale:
        export.plan.notes.append(
            f"{stale:,} rows are running by their status and have ended by their dates. The dates count."
        )


def drop_undated(export: Export) -> None:
    """A subscription that has ended on an unknown day belongs in no month."""
    staging = export.staging
    if not export.status or export.options.trust == "dates":
        return
    is_undated = f"{export.is_status('ended', 'failed', 'replaced')} and ended_on is null"
    undated, (rows,) = staging.count(is_undated), staging.ask("count(*)")
    why = "Its status says that it has ended, and no date says when."
    if export.options.trust == "status":
        return staging.drop("dated", why, is_undated)
    if undated > (limit := max(1, int(STRAY_SHARE * rows))):
        raise export.survey.error(
            f"{undated:,} rows have a status ({_status_header(export)!r}) that says ended, and no end date. Export "
            "the day on which they ended, and pass it as --end. Or pass --trust status to leave them out, which "
            "understates churn, or --trust dates to count them as running."
        )
    stop = call(
        "stop",
        "Too many rows have a status that says ended, and no end date. One is of ",
        "customer_id",
    )
    staging.drop(
        "dated",
        why,
        f"case when {is_undated} then if(\n    count_if({is_undated}) over () <= {2 * limit},\n    true,\n    {stop}\n) end",
        windowed=True,
    )


def _status_header(export: Export) -> str:
    return next(str(field.header) for field in export.staging.fields if field.name == export.status)
