"""From a subscription's price to what it brings in a month."""

import re

from churnmart.errors import ChurnmartError
from churnmart.init import money
from churnmart.init.field import Field
from churnmart.init.naming import mentions, snake_case
from churnmart.init.staging import call
from churnmart.init.subscriptions.export import Export
from churnmart.init.subscriptions.intervals import PLANS, Told
from churnmart.init.survey import Column

MONTHLY, YEARLY = r"mrr|monthly|per_month", r"arr|acv|annual\w*|yearly|per_year"
AMOUNTS, PAID = (
    r"amount|price|revenue|fee|subtotal|premium|dues",
    r"paid|charged|billed|actual|recurring",
)
NOT_AMOUNTS = (
    r"refund\w*|tax|discount|setup|shipping|balance|due|lifetime|ltv|id|off|percent\w*|pct|"
    r"total_(paid|revenue)|add_?ons?|logins|visits|sessions|usage|orders|count|limit|quota|income|salary"
)
QUANTITIES, SEATS = r"quantity|qty", r"seats?|licen[sc]es|units"
PER_SEAT, FOR_ALL_SEATS = (
    r"unit|seat|user|licen[sc]e|per_(?!month|year|period|billing)[a-z]+",
    r"mrr|arr|total|subtotal|revenue|paid|charged",
)
# A price grows with the seats or the months, or does not, where its power of them is beyond these.
GROWS, IS_FLAT = 0.55, 0.3


def read_amount(export: Export) -> Column | None:
    options, survey = export.options, export.survey
    column = survey.named(options.amount, "--amount") if options.amount else _find_amount(export)
    if column:
        field = export.reader.number(column, "--amount")
        export.staging.amount = export.staging.read(field, "amount")
    elif options.cents or options.rate or options.quantity or options.amount_per:
        raise survey.error(
            "no column is plainly the amount. Pass --amount. A price inside a JSON list needs a column of its own."
        )
    return column


def _find_amount(export: Export) -> Column | None:
    reader, survey = export.reader, export.survey

    def named(names: str, but: str = "$^") -> list[Column]:
        found = export.staging.unread(names, f"{NOT_AMOUNTS}|{but}")
        return [c for c in found if reader.holds_numbers(c)]

    is_billed = export.shape == "periods" or export.staging.unread(
        "interval|billing_period|frequency"
    )
    plain = named(AMOUNTS, f"{MONTHLY}|{YEARLY}|total")
    ranks = [
        named(MONTHLY),
        [c for c in plain if mentions(c.name, money.IN_ONE_CURRENCY) and not export.options.rate],
        [c for c in plain if mentions(c.name, PAID)] + named("total_recurring|recurring_total"),
        [c for c in plain if not mentions(c.name, f"subtotal|next|{PER_SEAT}")],
        [c for c in plain if not mentions(c.name, "subtotal|next")],
        plain,
        [
            c
            for c in named(YEARLY, "company")
            if mentions(c.name, "arr|acv|amount|price|fee|value|premium")
        ],
        named(f"total|{PAID}", "cycles|periods|payments|invoices") if is_billed else [],
    ]
    wiped: list[Column] = []
    for rank in ranks:
        different: list[Column] = []
        for column in rank:
            if _is_wiped(export, column):
                wiped.append(column)
            elif not any(survey.say_the_same(column, other, True) for other in different):
                different.append(column)
        if found := survey.only([different], "the amount", "--amount"):
            return found
    if wiped:
        raise survey.error(
            f"{wiped[0].header!r} is zero or blank once a subscription has ended, so those who left would seem "
            "never to have paid. Export the price, and pass it as --amount."
        )
    return None


def _is_wiped(export: Export, column: Column) -> bool:
    """Billing systems set a subscription's MRR to nothing when it ends."""
    if export.shape == "snapshots" or not (field := export.reader.numbers.field(column)):
        return False
    has_ended = export.is_status("ended") if not export.end else "ended_on - started_on > 45"
    is_running = export.is_status("running") if not export.end else "ended_on is null"
    with export.staging.trying(field) as name:
        is_nothing = f"coalesce({name}, 0) = 0"
        return (
            export.share(is_nothing, has_ended) > 0.8 and export.share(is_nothing, is_running) < 0.5
        )


def to_monthly(export: Export, amount: Column, told: Told | None) -> None:
    staging, given = export.staging, set(export.options.amount_per)
    money.to_one_currency(staging, amount, export.options)
    seats = _read_seats(export, amount)
    if "seat" in given and not seats:
        raise export.survey.ask("the number of seats", "--quantity", [])
    if "period" in given and not told:
        raise export.survey.error(
            "--amount-per period needs a billing interval, and there is none."
        )
    is_per_seat = seats and _is_per_seat(export, amount, seats, told)
    price = f"amount / nullif({seats}, 0)" if seats and not is_per_seat else "amount"
    if "year" in given or (mentions(amount.name, YEARLY) and not given & {"month", "period"}):
        staging.price("monthly", "The amount is for a year.", "amount / 12")
    elif told and _is_per_period(export, amount, told, price):
        _divide_by_months(export)
    else:
        note = f"{amount.header!r} is taken as the amount for one month; zero is a trial."
        export.plan.notes.append(note)
    if is_per_seat:
        staging.price("all_seats", "The amount is for one seat.", f"amount * coalesce({seats}, 1)")


def _divide_by_months(export: Export) -> None:
    if blank := export.staging.count("amount != 0 and billing_months is null"):
        raise export.survey.error(
            f"{blank:,} rows have an amount and no billing interval. Fill it in, or pass --amount-per month."
        )
    words = "A row has an amount and no readable billing interval. Its customer is "
    months = (
        "case\n    when billing_months is not null then billing_months\n"
        f"    when amount != 0 then {call('stop', words, 'customer_id')}\n    else 1\nend"
    )
    why = "The amount is for a whole billing interval."
    export.staging.price("monthly", why, f"amount / {months}")


def _read_seats(export: Export, amount: Column) -> str | None:
    staging, reader, given = export.staging, export.reader, export.options.quantity
    others = f"{AMOUNTS}|used|active|max|free|per"
    # A price per user is multiplied by the users, who otherwise say nothing about the bill.
    kinds = [
        QUANTITIES,
        SEATS,
        *(
            f"{unit}s"
            for unit in re.findall(r"per_([a-z]+)", snake_case(amount.name))
            if unit not in ("month", "year")
        ),
    ]
    named = [c for names in kinds for c in staging.unread(names, others)]
    found = (
        [export.survey.named(given, "--quantity")] if given else filter(reader.numbers.field, named)
    )
    for column in found:
        if _is_wiped(export, column):
            raise export.survey.error(
                f"{column.header!r} is zero or blank once a subscription has ended, so what those who left paid is "
                "unknown. Export it as it was, or leave the column out."
            )
        name = staging.read(reader.number(column, "--quantity"), staging.names.claim(column.header))
        export.plan.declare("subscriptions", name, "term")
        return name
    return None


def _is_per_seat(export: Export, amount: Column, seats: str, told: Told | None) -> bool:
    """A price that does not grow with the seats is for one of them, or is flat. Only names tell which."""
    options = export.options
    if "subscription" in options.amount_per:
        return False
    if "seat" in options.amount_per or options.quantity or mentions(amount.name, PER_SEAT):
        return True
    if mentions(amount.name, FOR_ALL_SEATS) or export.staging.unread("unit_(price|amount)"):
        return False
    prices, shares, growth, varies = export.staging.ask(
        f"count(distinct round(amount, 2)), count(distinct round(amount / {seats}, 2)), "
        f"regr_slope(ln(amount), ln({seats})), max({seats}) > 1",
        f"from rows where amount > 0 and {seats} > 0",
    )
    # A price list is short: dividing by the seats shortens it or lengthens it.
    if varies and (1.3 * shares < prices or (shares < 1.3 * prices and growth > GROWS)):
        return False
    is_billed, is_monthly = mentions(seats, QUANTITIES), mentions(amount.name, MONTHLY)
    if not is_monthly and (is_billed or told is Told.BY_BILLING):
        return True
    if not varies or options.amount or (is_monthly and not is_billed):
        return False
    raise _ask(export, amount, f"one of the {seats} or all of them", "seat", "subscription")


def _is_per_period(export: Export, amount: Column, told: Told, price: str) -> bool:
    """A price that grows with its interval is for all of it. One that is the same at every interval is for a month."""
    given = export.options.amount_per
    if "month" in given or "period" in given or mentions(amount.name, MONTHLY):
        return "period" in given
    growth, is_within_plans = _growth(export, price)
    if growth is None:
        names = f"{PAID}|total|amount|revenue" if told is Told.BY_PERIODS else f"{PAID}|total"
        if told is Told.BY_BILLING or mentions(amount.name, names):
            return True
        if not export.staging.count("billing_months != 1"):
            return told is Told.BY_PERIODS
        if export.options.amount:
            return False
    elif growth > GROWS:
        return True
    elif growth < IS_FLAT:
        is_a_monthly_price = f"{price} in (select {price} from rows where billing_months = 1)"
        is_sure = is_within_plans or export.share(is_a_monthly_price, "billing_months > 1") > 0.5
        if is_sure or told is not Told.BY_BILLING:
            return False
    raise _ask(export, amount, "a month or a whole billing interval", "month", "period")


def _growth(export: Export, price: str) -> tuple[float | None, bool]:
    """The power of the interval by which the price grows, and whether that is within plans."""

    def slope(plan: str) -> float | None:
        """None where the plans have nearly all of the differences in intervals between them."""
        (found,) = export.staging.ask(
            "if(sum(x * x) > greatest(1e-6, 0.2 * count(*) * var_pop(months)), sum(x * y) / sum(x * x), null)",
            f"""from (
                select
                    ln(billing_months) as months,
                    ln({price}) - avg(ln({price})) over (partition by {plan}) as y,
                    months - avg(months) over (partition by {plan}) as x
                from rows where {price} > 0 and billing_months between 0.01 and 100
            )""",
        )
        return None if found is None else float(found)

    for column in export.staging.unread(PLANS):
        with export.staging.trying(Field("category", column.header)) as plan:
            found = slope(plan)
        if found is not None:
            return found, True
    return slope("null"), False


def _ask(export: Export, amount: Column, doubt: str, *answers: str) -> ChurnmartError:
    flags = " or ".join(f"--amount-per {answer}" for answer in answers)
    return export.survey.error(
        f"cannot tell whether {amount.header!r} is for {doubt}. Pass {flags}."
    )
