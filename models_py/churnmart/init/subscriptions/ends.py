"""When a subscription ends, where its status and its dates each tell a part."""

from textwrap import indent

from churnmart.init.naming import mentions
from churnmart.init.staging import call
from churnmart.init.subscriptions import contradictions
from churnmart.init.subscriptions.export import LAG_DAYS, LATELY, Export, any_of, first_of

CANCEL_FLAGS = (
    r"cancel\w*_at_(\w+_)?end|non_renewing|pending_cancel\w*|will_cancel|^(is_|has_)?cancel(l?ed)?$"
)
FAR_DAYS = 2 * 365


class Ends:
    """Gives the rows ended_on and has_notice and, where the export has them, noticed_on and renews_on."""

    def __init__(self, export: Export) -> None:
        self.export, self.staging = export, export.staging
        self.flag = self.staging.flag(CANCEL_FLAGS)
        self.noticed = export.date("noticed", "cancelled")
        self.planned, self.period_end = export.date("planned_end"), export.date("period_end")
        self.is_running = export.is_status("running", "trial")
        self.stated = "ended_on" if export.end or export.shape == "periods" else None
        """The export's own end, unless that turns out to be another date."""

    def settle(self) -> None:
        if self.export.shape == "periods":
            return self._note_cancellations(is_paid_until=True)
        if self.stated:
            self._open_placeholders()
            if self._is_first_term():
                self.stated = None
            elif self._is_day_of_notice():
                self.stated, self.noticed = None, "ended_on"
            else:
                contradictions.check_running(self.export)
        # Where what runs has an end too, that is only the day up to which it is paid for.
        runs = self.is_running if self.export.status else f"coalesce(ended_on > {LATELY}, true)"
        is_paid_until = bool(self.stated) and self.export.share("ended_on is not null", runs) > 0.8
        self._note_cancellations(is_paid_until)
        self._set_ends(is_paid_until)

    def _note_cancellations(self, is_paid_until: bool) -> None:
        was_cancelled = self.noticed and f"{self.noticed} is not null"
        if was_cancelled and self.flag and self.export.status:
            # A cancellation that was taken back may keep its date.
            was_cancelled = f"({was_cancelled} and ({self.flag} or not {self.is_running}))"
        is_any_end_asked_for = self.stated and not is_paid_until and not self._has_fixed_terms()
        signs = any_of(
            self.export.is_status("ended", "notice", "failed"),
            self.flag,
            was_cancelled,
            self.planned and f"{self.planned} is not null",
            "ended_on < date '2090-01-01'" if is_any_end_asked_for else None,
        )
        facts = {
            "has_notice": signs and f"({signs}) is true",
            "noticed_on": self.noticed and f"if({was_cancelled}, {self.noticed}, null)",
            "renews_on": self.period_end or ("ended_on" if is_paid_until else None),
        }
        if known := {name: sql for name, sql in facts.items() if sql}:
            why = "Who has said that they will leave, and when the others renew."
            self.staging.change("cancellations", why, **known)

    def _set_ends(self, is_paid_until: bool) -> None:
        export, trust = self.export, self.export.options.trust
        if_cancelled = [day for day in (self.stated, self.planned, *self._implied_ends()) if day]
        otherwise = self.stated or self.period_end
        if not if_cancelled:
            dates = [c for c in export.reader.dates.columns if c in self.staging.unread()]
            raise export.survey.ask("the end date", "--end", dates)
        cases = []
        if export.status and otherwise and (is_paid_until or not self.stated) and trust != "dates":
            cases.append(f"when {self.is_running} and not has_notice then null")
        elif export.status and trust == "status":
            is_last = "started_on = max(started_on) over (partition by customer_id)"
            has_passed = "ended_on <= max(started_on) over ()"
            cases.append(f"when {self.is_running} and {is_last} and {has_passed} then null")
        if self.staging.has("has_notice") and if_cancelled != ["ended_on"]:
            cases.append(f"when has_notice then {first_of(*if_cancelled)}")
        if cases or not self.stated:
            lines = indent("\n".join([*cases, f"else {first_of(otherwise)}"]), "    ")
            why = "The day on which it stops being paid for, by its status and its dates."
            end = f"case\n{lines}\nend" if cases else first_of(otherwise)
            self.staging.change("ends", why, ended_on=end)

    def _implied_ends(self) -> list[str | None]:
        """For a subscription that is cancelled and has no end date: the first of these that it has."""
        export, noticed = self.export, self.noticed and "noticed_on"
        still_runs = any_of(self.flag, export.is_status("running", "trial", "notice"))
        paused = export.date("paused")
        found = [paused and (f"if(noticed_on is null, {paused}, null)" if noticed else paused)]
        if export.status and (unpaid_from := export.date("period_start")):
            # The period that could not be collected was not paid for.
            found.append(
                f"if({export.is_status('failed')}, {first_of(noticed, unpaid_from)}, null)"
            )
        period_end = self.period_end or self._next_renewal(still_runs)
        if noticed and self.period_end and still_runs and self._can_end_at_once():
            found.append(f"if({still_runs}, {period_end}, noticed_on)")
        found += [period_end, noticed]
        if export.status and not (export.end or noticed or self.period_end):
            found.append(export.date("updated"))
        return found

    def _next_renewal(self, still_runs: str) -> str | None:
        """Where some are cancelled and still run, and only their interval says until when."""
        if not (still_runs and self.staging.has("billing_months")):
            return None
        if not self.staging.count(
            f"has_notice and ({still_runs}) and {self.stated or 'null'} is null"
        ):
            return None
        day = first_of(self.noticed and "noticed_on", "max(started_on) over ()")
        is_due = any_of(still_runs, self.noticed and "noticed_on is not null")
        return f"if({is_due}, {call('next_renewal', 'started_on', 'billing_months', day)}, null)"

    def _can_end_at_once(self) -> bool:
        """Whether a cancellation can take effect before its period ends. Those of late show it."""
        export = self.export
        if self.flag or export.end:
            return True
        # Beside `expired`, `canceled` is what is still paid for.
        if not export.status_column or "expired" in export.status_column.words():
            return False
        is_recent = f"noticed_on is not null and {self.period_end} > {LATELY}"
        return export.share(export.is_status("ended"), is_recent) > 0.5

    def _open_placeholders(self) -> None:
        """Running rows may all carry one end: the day of the export, one far off, or 1970."""
        staging = self.staging
        day, rows, runner_up, total, lately = staging.ask(
            f"arg_max(day, size), max(size), max(size, 2)[2], (select count(*) from rows), {LATELY}",
            "from (select ended_on as day, count(*) as size from rows where day is not null group by day)",
        )
        if not day or rows <= max(total / 10, 4 * (runner_up or 0), 5):
            return
        if (day - lately).days > FAR_DAYS or day.year <= 1970:
            end = f"nullif(ended_on, date '{day}')"
        elif (day - lately).days < -1:
            return
        else:
            end = (
                f"nullif(ended_on, (\n    select ended_on from {staging.last} group by ended_on\n"
                f"    having count(*) > (select count(*) from {staging.last}) / 10\n"
                "    order by count(*) desc limit 1\n))"
            )
            end = (
                f"if({self.export.is_status('ended')}, ended_on, {end})"
                if self.export.status
                else end
            )
        why = "Running subscriptions all carry one end, which is none."
        staging.change("open_ends", why, ended_on=end)

    def _is_first_term(self) -> bool:
        """Many who cancel do so long after it, so the subscription renewed."""
        if not self.noticed or self.export.options.end:
            return False
        is_later = f"{self.noticed} > ended_on + {LAG_DAYS}"
        return self.export.share(is_later, f"{self.noticed} is not null") > 0.1

    def _is_day_of_notice(self) -> bool:
        """The only date is the cancellation's, and those who cancelled lately are still running."""
        export = self.export
        if self.noticed or export.options.end or not self.staging.has("billing_months"):
            return False
        is_recent = f"ended_on between {LATELY} - {LAG_DAYS} and {LATELY}"
        still_run = export.share(export.is_status("running", "notice"), is_recent) > 0.2
        return bool(still_run and export.end and mentions(export.end.name, r"cancel\w*"))

    def _has_fixed_terms(self) -> bool:
        """Whether the ends that lie ahead are whole years after their starts, as a contract's are."""
        is_ahead = f"ended_on > {LATELY} + {LAG_DAYS}"
        is_whole = "(ended_on - started_on + 5) % 365 <= 10"
        return self.staging.count(is_ahead) >= 10 and self.export.share(is_whole, is_ahead) > 0.5
