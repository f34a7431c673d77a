"""From an export's amounts to whole units of one currency."""

import re

from churnmart.init.field import Field
from churnmart.init.naming import mentions, snake_case
from churnmart.init.options import Options
from churnmart.init.staging import Staging, call, text
from churnmart.init.survey import Column, quoted

NAMES = r"amount|total|subtotal|price|revenue|sales|value"
CURRENCY_NAMES = r"currency|curr|ccy|wahrung|moneda|moeda|devise"
# ISO 4217's digits after the point, where they are not two.
DIGITS = dict.fromkeys(
    [
        "bif",
        "clp",
        "djf",
        "gnf",
        "isk",
        "jpy",
        "kmf",
        "krw",
        "mga",
        "pyg",
        "rwf",
        "ugx",
        "vnd",
        "vuv",
        "xaf",
        "xof",
        "xpf",
    ],
    0,
)
DIGITS |= dict.fromkeys(["bhd", "iqd", "jod", "kwd", "lyd", "omr", "tnd"], 3)
# In these, a price of a hundred or more is not the rule.
STRONG = {"usd", "eur", "gbp", "chf", "cad", "aud", "nzd", "sgd"}
IN_ONE_CURRENCY = rf"{'|'.join(sorted(STRONG))}|converted|base|settle\w*|reporting|home"


def currency_column(staging: Staging, amount: Column) -> Column | None:
    """Of several, the one whose name is most like the amount's."""
    own = set(snake_case(amount.name).split("_"))
    found = [c for c in staging.unread(CURRENCY_NAMES) if not re.search(r"\d", "".join(c.sample))]
    if mentions(amount.name, IN_ONE_CURRENCY):
        found = [c for c in found if mentions(c.name, IN_ONE_CURRENCY)]

    def likeness(column: Column) -> tuple[int, int]:
        words = set(snake_case(column.name).split("_"))
        return len(words & own), -len(words)

    return max(found, key=likeness, default=None)


def is_in_other_units(staging: Staging, column: Column) -> bool:
    """Whether it is more money, of a file whose money comes in cents or in several currencies."""
    currencies = [c for c in staging.survey.columns if mentions(c.name, CURRENCY_NAMES)]
    is_mixed = any(len(c.words()) > 1 for c in currencies)
    is_in_cents = any(step.name == "in_whole_units" for step in staging.steps)
    return mentions(column.name, f"{NAMES}|fee|tax|shipping|discount") and (is_mixed or is_in_cents)


def to_one_currency(staging: Staging, amount: Column, options: Options) -> None:
    survey, column = staging.survey, currency_column(staging, amount)
    rates, currency, found = dict(options.rate), None, []
    if column:
        currency = staging.read(Field("category", column.header))
        (found,) = staging.ask(
            f"list_sort(list_distinct(list({currency})))", f"from rows where {staging.amount} != 0"
        )
        found = found or []
        if len(unrated := [code for code in found if code not in rates]) > 1:
            (main,) = staging.ask(
                f"mode({currency})",
                f"from rows where {currency} in ({', '.join(map(text, unrated))})",
            )
            flags = " ".join(f"--rate {code.upper()}=RATE" for code in unrated if code != main)
            raise survey.error(
                f"{amount.header!r} is in several currencies, as {column.header!r} says: {quoted(found)}. "
                f"To report in {main.upper()}, say what one unit of each other is worth in it: {flags}."
            )
        rates = dict.fromkeys(unrated, 1.0) | rates
    elif rates:
        raise survey.error(
            f"--rate needs a column that gives the currency of {amount.header!r}, and there is none."
        )

    if _is_in_cents(staging, amount, column, options):
        odd = "".join(
            f"when {text(code)} then {10 ** DIGITS[code]} " for code in rates if code in DIGITS
        )
        unit = f"case {currency} {odd}else 100 end" if odd else "100"
        staging.price(
            "in_whole_units",
            "Amounts are in the currency's smallest unit.",
            f"{staging.amount} / {unit}",
        )
    if currency and rates:
        lines = "".join(
            f"\n    when {currency} = {text(code)} then {rate:.12g}" for code, rate in rates.items()
        )
        stop = call("stop", "Give this currency a rate in the staging model: ", currency)
        staging.price(
            "in_one_currency",
            "What a unit of each currency is worth in the reporting one.",
            f"{staging.amount} * case\n    when {currency} is null or {staging.amount} = 0 then 1{lines}\n"
            f"    else {stop}\nend",
        )


def _is_in_cents(
    staging: Staging, amount: Column, currency: Column | None, options: Options
) -> bool:
    """Asks where whole numbers of a hundred and more come from a billing system, or look like 29.00 and 19.99."""
    if options.cents is not None:
        return options.cents
    if mentions(amount.name, "cents?|minor|pence"):
        return True
    if not all(re.fullmatch(r"-?\d+", cell) for cell in amount.sample):
        return False
    money, survey = staging.amount, staging.survey
    low, usual, like_prices = staging.ask(
        f"quantile_disc({money}, 0.05), mode({money}), "
        f"avg(({money} > 999 and ({money} % 100 = 99 or {money} % 1000 = 900))::integer)",
        f"from rows where {money} > 0",
    )
    if not low or low < 99 or (currency and not currency.words() & STRONG):
        return False
    from_an_api = (
        (currency and all(cell.islower() for cell in currency.sample))
        or "." in amount.header
        or any("epoch" in str(field.arguments.get("format")) for field in staging.fields)
        or (
            mentions(amount.name, "amount")
            and any(re.match(r"(sub|ch|pi|txn)_", c.sample[0]) for c in survey.columns if c.sample)
        )
    )
    if from_an_api or (currency and like_prices > 0.5):
        raise survey.error(
            f"{amount.header!r} has only whole numbers, as a billing system gives cents. Pass --cents if "
            f"{usual:.0f} means {usual / 100:,.2f}, or --no-cents if it means {usual:,.0f}."
        )
    return False
