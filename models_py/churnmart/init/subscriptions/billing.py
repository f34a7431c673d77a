"""From a subscription's price to what it brings in a month."""

import re

from churnmart.errors import ChurnmartError
from churnmart.init import money
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.staging import call
from churnmart.init.subscriptions.export import Export
from churnmart.init.survey import Column, quoted

MONTHLY, YEARLY = r"mrr|monthly|per_month", r"arr|acv|annual\w*|yearly|per_year"
AMOUNTS, PAID = r"amount|price|revenue|fee|subtotal", r"paid|charged|billed|actual|recurring"
NOT_AMOUNTS = r"refund\w*|tax|discount|setup|shipping|balance|due|lifetime|ltv|id|off|percent\w*|pct|total_(paid|revenue)"
BILLING = r"interval|frequency|cycle|billing|billed|period|periodicity|duration|recurr\w+|cadence"
TERMS, PLANS = r"term|contract|commitment", r"plan|product|tier|package|edition|price_id|sku"
QUANTITIES, SEATS = r"quantity|qty", r"seats?|licen[sc]es|units"
PER_SEAT = r"unit|(per_)?(seat|user|licen[sc]e)"
UNIT_MONTHS = {"months?": "", "days?": " * 12 / 365", "weeks?": " * 12 / 52", "years?": " * 12"}
USUAL_COUNTS = {1, 2, 3, 4, 6, 7, 12, 14, 24, 28, 30, 31, 36, 60, 90, 180, 360, 365}


def read_amount(export: Export) -> Column | None:
    survey, staging, options = export.survey, export.staging, export.options
    numeric = [
        c
        for c in staging.unread(but=NOT_AMOUNTS)
        if c.header in export.reader.numbers.marks and not export.reader.dates.holds_dates(c)
    ]

    def named(pattern: str, but: str = "$^") -> list[Column]:
        return [c for c in numeric if mentions(c.header, pattern) and not mentions(c.header, but)]

    plain = named(AMOUNTS, f"{MONTHLY}|{YEARLY}|total")
    ranks = [
        named(MONTHLY),
        [] if options.rate else [c for c in plain if mentions(c.header, money.IN_ONE_CURRENCY)],
        [c for c in plain if mentions(c.header, PAID)] + named("total_recurring"),
        [c for c in plain if not mentions(c.header, "subtotal")],
        plain,
        named(YEARLY, "employees|income|salary|company|revenue"),
        named(f"total|{PAID}", "cycles|count|periods") if export.shape == "periods" else [],
    ]
    if options.amount:
        column: Column | None = survey.named(options.amount, "--amount")
    else:
        wiped = [c for rank in ranks for c in rank if _is_wiped(export, c)]
        usable = [[c for c in rank if c not in wiped] for rank in ranks]
        distinct = [
            [
                c
                for n, c in enumerate(rank)
                if not any(survey.say_the_same(c, o, True) for o in rank[:n])
            ]
            for rank in usable
        ]
        if not (column := survey.only(distinct, "the amount", "--amount")) and wiped:
            raise survey.error(
                f"{wiped[0].header!r} is zero or blank once a subscription has ended, so those who left would seem "
                "never to have paid. Export the price, and pass it as --amount."
            )
    if column:
        staging.amount = staging.read(export.reader.number(column, "--amount"), "amount")
    elif options.cents or options.rate or options.quantity or options.amount_per:
        raise survey.ask("the amount", "--amount", numeric)
    return column


def _is_wiped(export: Export, column: Column) -> bool:
    """Billing systems set a subscription's MRR to nothing when it ends."""
    if not (export.end and (field := export.reader.numbers.field(column))):
        return False
    with export.staging.trying(field) as name:
        is_nothing, lasted = f"coalesce({name}, 0) = 0", "ended_on - started_on > 45"
        return (
            export.share(is_nothing, lasted)
            > 0.8
            > 0.5
            > export.share(is_nothing, "ended_on is null")
        )


def read_interval(export: Export) -> str | None:
    """Gives the rows billing_months where the export tells them, and says whence: BILLING, TERMS, PLANS or periods."""
    staging = export.staging
    months = macros().parse_interval("cell")
    for names in (BILLING, TERMS, PLANS, ".*"):
        for column in staging.unread(
            names, but=r"trial|tenure|remaining|completed|current|status|reason|discount|coupon"
        ):
            if column.distinct > 200 or export.reader.dates.holds_dates(column):
                continue
            if column.header in export.reader.numbers.marks:
                continue
            read = column.count(f"{months} is not null")
            if names == PLANS and column.count(f"{months} > 1"):
                staging.read(Field("interval", column.header, {"otherwise": 1}), "billing_months")
                return names
            if read > (0.98 if names == ".*" else 0.5) * column.filled and names != PLANS:
                if odd := column.commonest("cell", 3, f"{months} is null"):
                    if names != BILLING:
                        continue
                    raise export.survey.error(
                        f"the billing interval {column.header!r} holds {quoted(odd)}. Write it as `month`, `1 year`, `P3M` or the like."
                    )
                _read_units(export, column)
                return BILLING if names == ".*" else names
        if names in (BILLING, TERMS) and _read_count(
            export, names if names == TERMS else f"{BILLING}|{PLANS}"
        ):
            return names
    if export.shape != "periods":
        return None
    term = call("period_months", "(ended_on - started_on)")
    usual = f"mode({term}) over (partition by amount)" if staging.amount else "null"
    why = "A row is one paid period. One of an odd length is billed as others of its price are."
    staging.change(
        "periods",
        why,
        billing_months=f"coalesce(\n    {term},\n    {usual},\n    greatest(ended_on - started_on, 1) * 12 / 365.25\n)",
    )
    return "periods"


def _counts(export: Export, names: str) -> list[Column]:
    found = export.staging.unread(
        names,
        but=rf"trial|tenure|remaining|completed|cycles|anchor|id|of_month|{AMOUNTS}|{QUANTITIES}|{SEATS}",
    )
    usual = f"try_cast(cell as double) in ({', '.join(map(str, USUAL_COUNTS))})"
    return [c for c in found if c.distinct <= 12 and c.count(usual) >= 0.95 * c.filled]


def _read_units(export: Export, column: Column) -> None:
    """An interval, and the count beside it: `month` and 3."""
    staging, field = export.staging, Field("interval", column.header)
    is_bare = not re.search(r"\d|quarter|annual", " ".join(column.words()))
    counts = _counts(
        export,
        r"(interval|period|cycle|billing|frequency)_(count|length|number|value)|billing_(period|interval|frequency)|frequency|interval$|every",
    )
    if not (is_bare and counts):
        staging.read(field, "billing_months")
        return
    product = f"({staging.read(field)} * coalesce({staging.read(export.reader.number(counts[0], counts[0].header))}, 1))"
    staging.change(
        "intervals",
        "The months that one bill covers.",
        billing_months=call("whole_months", product),
    )


def _read_count(export: Export, names: str) -> bool:
    """An interval that is only a number. Its name or its size gives the unit."""
    for column in _counts(export, names):
        unit = next(
            (factor for word, factor in UNIT_MONTHS.items() if mentions(column.header, word)), None
        )
        counts = {float(word) for word in column.words() if word.isdecimal()}
        if unit is None and mentions(column.header, f"interval|period|cycle|{TERMS}"):
            unit = (
                ""
                if counts <= {1, 3, 6, 12, 24, 36} and 12 in counts
                else UNIT_MONTHS["days?"]
                if counts <= {7, 30, 90, 180, 365}
                else None
            )
        if unit is not None:
            count = export.staging.read(export.reader.number(column, column.header))
            export.staging.change(
                "intervals",
                "The months that one bill covers.",
                billing_months=call("whole_months", f"(nullif({count}, 0){unit})"),
            )
            return True
    return False


def to_monthly(export: Export, amount: Column, interval: str | None) -> None:
    staging, given = export.staging, set(export.options.amount_per)
    money.to_one_currency(staging, amount, export.options)
    seats = _read_seats(export)
    is_per_seat = bool(seats) and _is_per_seat(export, amount, str(seats), interval)
    if "seat" in given and not seats:
        raise export.survey.ask("the number of seats", "--quantity", [])
    if "period" in given and not interval:
        raise export.survey.error(
            "--amount-per period needs a billing interval, and no column or length of period gives one."
        )
    if "year" in given or (mentions(amount.header, YEARLY) and not given & {"month", "period"}):
        staging.price("monthly", "The amount is for a year.", "amount / 12")
    elif interval and _is_per_period(
        export,
        amount,
        interval,
        "amount" if is_per_seat or not seats else f"amount / nullif({seats}, 0)",
    ):
        if blank := staging.count("amount != 0 and billing_months is null"):
            raise export.survey.error(
                f"{blank:,} rows have an amount and no billing interval. Fill it in, or pass --amount-per month."
            )
        stop = call(
            "stop",
            "A row has an amount and no readable billing interval. Its customer is ",
            "customer_id",
        )
        staging.price(
            "monthly",
            "The amount is for a whole billing interval.",
            f"amount / case\n    when amount = 0 then 1\n    when billing_months is not null or amount is null then billing_months\n    else {stop}\nend",
        )
    else:
        export.plan.notes.append(
            f"{amount.header!r} is taken as the amount for one month; zero is a trial."
        )
    if is_per_seat:
        staging.price("all_seats", "The amount is for one seat.", f"amount * coalesce({seats}, 1)")


def _read_seats(export: Export) -> str | None:
    staging, given = export.staging, export.options.quantity
    found = [
        c
        for names in (QUANTITIES, SEATS)
        for c in staging.unread(names, but=rf"{AMOUNTS}|used|active|max|free|per")
    ]
    columns = (
        [export.survey.named(given, "--quantity")]
        if given
        else [c for c in found if export.reader.numbers.field(c)]
    )
    if not columns:
        return None
    name = staging.read(
        export.reader.number(columns[0], "--quantity"), staging.names.claim(columns[0].header)
    )
    export.plan.declare("subscriptions", name, "term")
    return name


def _is_per_seat(export: Export, amount: Column, seats: str, interval: str | None) -> bool:
    """A price that does not grow with the seats is for one of them, or is flat. Only names tell which."""
    given = export.options.amount_per
    if "subscription" in given:
        return False
    if "seat" in given or export.options.quantity or mentions(amount.header, PER_SEAT):
        return True
    if mentions(amount.header, r"mrr|arr|total|subtotal|revenue|paid|charged"):
        return False
    prices, per_seat, growth = export.staging.ask(
        f"count(distinct round(amount, 2)), count(distinct round(amount / {seats}, 2)), regr_slope(ln(amount), ln({seats}))",
        f"from rows where amount > 0 and {seats} > 0",
    )
    varies = export.share(f"{seats} > 1") > 0
    if varies and (per_seat < prices / 1.3 or (prices > per_seat / 1.3 and (growth or 0) > 0.6)):
        return False
    if (mentions(seats, QUANTITIES) and not mentions(amount.header, MONTHLY)) or (
        interval == BILLING and not mentions(amount.header, MONTHLY)
    ):
        return True
    if not varies or export.options.amount or mentions(amount.header, "monthly_amount"):
        return False
    raise _ask(export, amount, f"one of the {seats} or all of them", "seat", "subscription")


def _is_per_period(export: Export, amount: Column, interval: str, price: str) -> bool:
    """A price that grows with its interval is for all of it. One that is the same at every interval is for a month."""
    given = export.options.amount_per
    if "month" in given or "period" in given or mentions(amount.header, MONTHLY):
        return "period" in given
    growth, is_within_plans = _growth(export, price)
    if growth is None:
        if (
            interval == BILLING
            or mentions(amount.header, f"{PAID}|total")
            or (
                interval == "periods"
                and (
                    mentions(amount.header, "amount|revenue")
                    or export.share("billing_months = 1") == 1
                )
            )
        ):
            return True
        if export.options.amount or export.share("billing_months = 1") == 1:
            return False
    elif growth > 0.55:
        return True
    elif growth < 0.3 and (is_within_plans or interval != BILLING or _shares_prices(export, price)):
        return False
    raise _ask(export, amount, "a month or a whole billing interval", "month", "period")


def _growth(export: Export, price: str) -> tuple[float | None, bool]:
    """The power of the interval by which the price grows: within a plan, where one has two intervals."""
    staging = export.staging

    def slope(plan: str) -> float | None:
        centred = ", ".join(
            f"ln({value}) - avg(ln({value})) over (partition by {plan}) as {name}"
            for name, value in (("y", price), ("x", "billing_months"))
        )
        rows = f"from (select {centred} from rows where {price} > 0 and billing_months between 0.01 and 100)"
        (found,) = staging.ask("if(max(abs(x)) > 1e-6, sum(x * y) / sum(x * x), null)", rows)
        return None if found is None else float(found)

    for column in staging.unread(PLANS):
        if column.distinct <= 50:
            with staging.trying(Field("category", column.header)) as plan:
                found = slope(plan)
            if found is not None:
                return found, True
    return slope("null"), False


def _shares_prices(export: Export, price: str) -> bool:
    return (
        export.share(
            f"{price} in (select {price} from rows where billing_months = 1)", "billing_months > 1"
        )
        > 0.5
    )


def _ask(export: Export, amount: Column, doubt: str, *answers: str) -> ChurnmartError:
    flags = " or ".join(f"--amount-per {answer}" for answer in answers)
    return export.survey.error(
        f"cannot tell whether {amount.header!r} is for {doubt}. Pass {flags}."
    )
