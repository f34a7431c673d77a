"""From any header to a plain SQL name."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

import duckdb

TABLES = "subscriptions?|orders|charges|transactions|invoices|payments|events"
# A plural, as in `Orders Type`, `orders__type` and `Orders[Type]`, or any word before a dot.
TABLE_PREFIX = r"([^\W_]+[sS][\W_]+|[^.]+\.)(?=[^\W_])"
MAX_NAME_LENGTH = 60
RESERVED = (
    "customer_id as_of churned customer_value fold is_test study raw rowid call_rank "
    "churn_probability predicted_churn value_at_risk expected_gain churn_period "
    "reason_1 reason_2 reason_3 is_value_typical next_renewal_on has_given_notice leaves_on value_period uplift "
    "in_campaign"
)


def snake_case(text: str) -> str:
    """`Int'l Plan` is intl_plan, `customerID` customer_id and `Educação` educacao."""
    text = unicodedata.normalize("NFKC", text).replace("%", " pct ").replace("'", "")
    text = re.sub(r"(?<=[a-zA-Z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))
    text = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", text)
    # Marks are letters too, in scripts such as Devanagari.
    kept = (c if unicodedata.category(c)[0] in "LNM" else " " for c in text.lower())
    return unicodedata.normalize("NFC", "_".join("".join(kept).split()))


def mentions(header: str, pattern: str) -> bool:
    """Whether whole words of the header match the pattern."""
    return bool(re.search(f"(^|_)({pattern})(_|$)", snake_case(header)))


def table_prefix(headers: list[str]) -> str:
    """Where every header names a table, the rows' own: `orders.` of `orders.type` and `customers.type`."""
    prefixes = [found[0] for header in headers if (found := re.match(TABLE_PREFIX, header))]
    if len(prefixes) < len(headers):
        return ""
    if len(set(prefixes)) == 1:
        return prefixes[0]
    return next((prefix for prefix in prefixes if re.fullmatch(TABLES, snake_case(prefix))), "")


class Names:
    """Hands out names that are no keyword, not reserved and not handed out before."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = {*RESERVED.split(), *taken}

    def claim(self, text: str) -> str:
        base = snake_case(text)[:MAX_NAME_LENGTH].rstrip("_") or "unnamed"
        base = f"column_{base}" if base[0].isdigit() or base in _keywords() else base
        name, number = base, 1
        while name in self.taken:
            number += 1
            name = f"{base}_{number}"
        self.taken.add(name)
        return name


@cache
def _keywords() -> set[str]:
    query = "select keyword_name from duckdb_keywords() where keyword_category in ('reserved', 'type_function')"
    with duckdb.connect() as session:
        return {word for (word,) in session.sql(query).fetchall()}
