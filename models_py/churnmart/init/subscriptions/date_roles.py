"""What each date of a subscription list is. A cancellation, an end, the end of the current period and the
end of the first term are four different things."""

from churnmart.init.columns import ColumnReader
from churnmart.init.dates import MEASURE_WORDS
from churnmart.init.naming import mentions, snake_case
from churnmart.init.options import Options
from churnmart.init.survey import Column

PERIOD = r"(current_(\w+_)?term|period|cycle)"
STARTS, ENDS = r"(start\w*|begin\w*|from)", r"(end|ends|ended|enddate|until|to|expir\w+)"
# A column has the first role whose names it mentions. Of a role that is listed twice, the first is preferred.
ROLES = [
    ("trial_end", rf"trial\w*_{ENDS}|end_of_trial"),
    ("trial_start", rf"trial\w*_{STARTS}"),
    (
        "unused",
        rf"trial\w*|grace|discount|coupon|promo\w*|card|birth\w*|resum\w+|export\w*|(initial|first|min\w*|commit\w*|lock\w*)_(\w+_)?{ENDS}",
    ),
    ("noticed", r"notice\w*|unsubscrib\w+|cancel\w*_(request\w*|schedule_created|submitted)"),
    ("planned_end", r"cancels?_at|(scheduled|planned)_(cancel\w*|end)|cancel\w*_effective"),
    (
        "period_start",
        rf"{PERIOD}_{STARTS}|last_(bill\w*|paid|payment|renew\w*|invoice\w*|charge\w*)",
    ),
    ("period_end", rf"{PERIOD}_{ENDS}|paid_(through|thru)"),
    ("period_end", r"next_(bill\w*|payment|renew\w*|invoice|charge)|renew(s|al)"),
    ("failed", r"billing_issue\w*|payment_failed"),
    ("refunded", r"refund\w*"),
    ("paused", r"paus\w+|suspend\w+"),
    ("first_paid", r"first_(bill\w*|paid|payment|charge\w*)|converted|conversion"),
    ("valid_from", r"valid_from|effective(_(from|date|at|on))?$"),
    ("valid_to", r"valid_(to|until)|effective_(to|until)"),
    ("updated", r"updated|modified|changed|version"),
    ("cancelled", r"cancel\w*"),
    ("end", r"ended|left|quit|stopped|churn(ed)?|terminat\w+|deactivat\w+|effective_end"),
    ("term_end", rf"(contract|term)_{ENDS}"),
    ("end", ENDS),
    ("signup", r"(customer|account|user)_(created|since)|sign(ed)?_?up|joined"),
    ("start", STARTS),
    ("activated", r"activat\w+|subscribed"),
    ("created", r"created"),
    ("paid", r"purchas\w+|transaction|payment|paid|invoice|billed|^date$"),
]
START_ROLES = ["start", "valid_from", "activated", "created", "signup", "period_start", "paid"]
NOT_DATES = rf"{MEASURE_WORDS}|reason|code|comment|feedback|by|status|flag|is|at_period_end"


class DateRoles:
    def __init__(self, reader: ColumnReader, options: Options) -> None:
        self.reader, self.survey = reader, reader.survey
        self.given = {
            role: self.survey.named(name, f"--{role}")
            for role, name in (("start", options.start), ("end", options.end))
            if name
        }
        self.ranks: list[list[Column]] = [[] for _ in ROLES]
        for column in self.survey.columns:
            place = next(
                (n for n, (_, names) in enumerate(ROLES) if mentions(column.name, names)), None
            )
            if (
                place is not None
                and column not in self.given.values()
                and self._holds_dates(column, ROLES[place][0])
            ):
                self.ranks[place].append(column)

    def take(self, *roles: str) -> Column | None:
        """The column of the first of these roles that has one. It then has no other."""
        if roles[0] in self.given:
            return self.given.pop(roles[0])
        for rank in self._ranks(roles):
            if rank:
                column = self._one(rank, roles[0])
                rank.remove(column)
                return column
        return None

    def peek(self, *roles: str) -> Column | None:
        return self.given.get(roles[0]) or next(
            (rank[0] for rank in self._ranks(roles) if rank), None
        )

    def _ranks(self, roles: tuple[str, ...]) -> list[list[Column]]:
        return [
            rank
            for role in roles
            for rank, (own, _) in zip(self.ranks, ROLES, strict=True)
            if own == role
        ]

    def _one(self, rank: list[Column], role: str) -> Column:
        filled = [column for column in rank if column.filled] or rank[:1]
        # Stripe's bare `start` is the last change of plan.
        names = {snake_case(column.name).removesuffix("_utc"): column for column in filled}
        if names.keys() == {"start", "start_date"}:
            return names["start_date"]
        first, *others = filled
        if role in ("start", "end") and not all(
            other.filled == first.filled and self.reader.dates.agree(first, other, days=0)
            for other in others
        ):
            raise self.survey.ask(f"the {role} date", f"--{role}", filled)
        return first

    def _holds_dates(self, column: Column, role: str) -> bool:
        """An empty one will be filled in a later export."""
        if self.reader.dates.holds_dates(column):
            return True
        if mentions(column.name, NOT_DATES):
            return False
        if not column.filled:
            return role not in START_ROLES
        is_core = role in (
            "start",
            "activated",
            "created",
            "signup",
            "end",
            "term_end",
            "cancelled",
        )
        return (
            is_core
            and self.reader.dates.field(self.reader.checked(column), is_required=True) is not None
        )
