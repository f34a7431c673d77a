"""Which column of a log or a subscription list is the customer, by its values as well as its name."""

import re

from churnmart.common.sql import identifier
from churnmart.init.field import Field
from churnmart.init.naming import mentions, snake_case
from churnmart.init.survey import Column, Survey, quoted

CUSTOMER = "customer|cust|client|cliente|user|account|acct|member|subscriber|employee|player|char"
ID = "id|uuid|guid|key|no|nr|num|number"
OTHERS = r"visitor|device|anonymous|household|buyer|shopper|contact|requester|company|org\w*"
STAND_INS = rf"({CUSTOMER}|requester)_\w+_({ID})|(.*_)?({OTHERS})_?({ID})"
# `shopify_order_id` is the row's order. `parent_order_id` is another, and `customer_order_number` a count.
OTHER_ORDERS = f"{CUSTOMER}|parent|original|first|last|prev|next"
ORDER_KEYS = (
    rf"(order|invoice|receipt|transaction|basket|checkout|sale)(_?({ID}|name|ref\w*))?"
    rf"|(?!{OTHER_ORDERS})\w+_(order|invoice|receipt)_?({ID})"
)
GUEST_WORDS = (
    r"(guests?|anonymous|anon|unknown|none|undefined|\(not set\)|walk.?in|gast|no.?e?.?mail|no.?reply)"
    r"( (customer|user|checkout))?(@.*)?"
)
# These may be somebody's id, unless they have so many times more rows than anybody else.
PLACEHOLDERS, GUEST_FACTOR = r"0+(\.0)?|-1(\.0)?|9{4,}", 2
# A column that names this much more of the rows is the better one.
COVERAGE_LEAD = 0.1
MIN_RETURNS, SAMPLE_IDS = 0.02, 20_000


def named_ids(survey: Survey) -> list[list[Column]]:
    """The columns named as a customer's id would be, the likeliest kind first."""
    patterns = [f"(.*_)?({CUSTOMER})s?_?({ID})|({ID})_?({CUSTOMER})", CUSTOMER]
    return [_named(survey, pattern) for pattern in patterns]


def holds_addresses(column: Column) -> bool:
    return 2 * sum(bool(re.fullmatch(r"[^@\s]+@[^@\s]+", cell)) for cell in column.sample) > len(
        column.sample
    )


def id_field(survey: Survey, given: str | None, flag: str, time: Field | None = None) -> Field:
    """In a log, whose `time` is given, a customer should come back. A bare `id` is the row's own, and never taken."""
    column = survey.named(given, flag) if given else _find(survey, flag, time)
    arguments: dict[str, object] = {"any_case": True} if holds_addresses(column) else {}
    remark = ""
    if guests := _guests(column):
        arguments["missing"] = sorted(guests)
        remark = f"{quoted(guests)} stands for guests, who are no one customer ({sum(guests.values()):,} rows)"
    return Field("id", column.header, arguments, "customer_id", remark)


def _named(survey: Survey, pattern: str) -> list[Column]:
    return [
        c for c in survey.columns if re.fullmatch(pattern, snake_case(c.name)) and c.distinct > 1
    ]


def _find(survey: Survey, flag: str, time: Field | None) -> Column:
    addresses = [c for c in survey.columns if c.distinct > 1 and holds_addresses(c)]
    own = [
        c
        for c in addresses
        if mentions(c.name, f"({CUSTOMER})s?|billing|buyer")
        or snake_case(c.name) in ("email", "e_mail")
    ]
    codes = _named(survey, rf"({CUSTOMER})_(code|ref\w*)|kunden_?(nummer|nr|id)")
    ranks = [*named_ids(survey), codes, own, addresses, _named(survey, STAND_INS)]
    candidates = {column.header: column for rank in ranks for column in rank}
    if not candidates:
        raise survey.ask(
            "the customer id", flag, [c for c in survey.columns if mentions(c.name, "id")]
        )
    returning = [
        h
        for h, c in candidates.items()
        if time and len(candidates) > 1 and _comes_back(survey, c, time)
    ]
    covered = {
        h: candidates[h].filled - sum(_guests(candidates[h]).values())
        for h in returning or candidates
    }
    best = {
        h
        for h, rows in covered.items()
        if rows >= max(covered.values()) - COVERAGE_LEAD * survey.rows
    }
    # A device is on every row, but one person has several: it stands in only for an id that is mostly blank.
    people = {
        c.header for rank in ranks[:-1] for c in rank if 2 * covered.get(c.header, 0) > survey.rows
    }
    chosen = best & people or people or best
    for column in candidates.values():
        if column.header in chosen:
            chosen -= {
                c.header
                for c in candidates.values()
                if c is not column and survey.say_the_same(c, column, True)
            }
    found = survey.only(
        [[c for c in rank if c.header in chosen] for rank in ranks], "the customer id", flag
    )
    assert found
    return found


def _comes_back(survey: Survey, column: Column, time: Field) -> bool:
    """An id that is new with each order has as many values as the order's own, and each is seen on one day."""
    orders = [c.distinct for c in survey.columns if re.fullmatch(ORDER_KEYS, snake_case(c.name))]
    if column.distinct >= (1 - MIN_RETURNS) * min(
        column.filled, max(orders, default=column.filled)
    ):
        return False
    own = identifier(column.header)
    ((share,),) = survey.session.sql(f"""
        select avg((days > 1)::integer) from (
            select count(distinct ({time.value_sql})::date) as days from ({survey.raw.sql_query()}) as raw
            where hash({own}) % {1 + column.distinct // SAMPLE_IDS} = 0 group by {own}
        )
    """).fetchall()
    return bool(share > MIN_RETURNS)


def _guests(column: Column) -> dict[str, int]:
    """The values that many buyers share, with their rows."""
    top = column.commonest("lower(trim(cell))", 5)
    others = max(
        (
            rows
            for value, rows in top.items()
            if not re.fullmatch(f"{GUEST_WORDS}|{PLACEHOLDERS}", value)
        ),
        default=0,
    )
    return {
        value: rows
        for value, rows in top.items()
        if (re.fullmatch(GUEST_WORDS, value) and rows > 1)
        or (re.fullmatch(PLACEHOLDERS, value) and rows > max(GUEST_FACTOR * others, 5))
    }
