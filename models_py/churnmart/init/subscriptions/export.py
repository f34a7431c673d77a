"""A subscription list while `init` works it out: what each part has found, for the parts after it."""

from churnmart.init.options import Options
from churnmart.init.plan import Plan
from churnmart.init.staging import Staging
from churnmart.init.subscriptions.date_roles import DateRoles
from churnmart.init.survey import Column

# The last start but for a few that are booked ahead: about the day of the export.
LATELY = "(select quantile_disc(started_on, 0.995) from rows)"
# A status may be this many days behind the dates, as while a payment is retried.
LAG_DAYS = 35
SLACK_DAYS = 7
NEXT_START = "lead(started_on) over (partition by customer_id order by started_on)"
MAX_LIST_WIDTH = 80


class Export:
    def __init__(self, plan: Plan, staging: Staging, options: Options) -> None:
        self.plan, self.staging, self.options = plan, staging, options
        self.survey, self.reader = staging.survey, staging.reader
        self.roles = DateRoles(self.reader, options)
        self.shape = "subscriptions"
        """What a row is: subscriptions, periods or snapshots."""
        self.end: Column | None = None
        """The column that is read as ended_on."""
        self.status: str | None = None
        self.status_column: Column | None = None
        self._dates: dict[str, str | None] = {}

    def date(self, *roles: str) -> str | None:
        """The name of the date with such a role, which is read the first time that it is asked for."""
        if roles[0] not in self._dates:
            column = self.roles.take(*roles)
            self._dates[roles[0]] = (
                self.staging.read(self.staging.date_field(column)) if column else None
            )
        return self._dates[roles[0]]

    def is_status(self, *meanings: str) -> str:
        listed = ", ".join(f"'{meaning}'" for meaning in meanings)
        test = f"in ({listed})" if len(meanings) > 1 else f"= {listed}"
        return f"{self.status} {test}" if self.status else "false"

    def is_renewed(self, end: str) -> float:
        """The share of the rows after whose `end` the customer's next one begins, give or take a few days."""
        return self.share(f"abs({NEXT_START} - {end}) <= {SLACK_DAYS}")

    def share(self, condition: str, among: str = "true") -> float:
        found = f"from (select ({condition}) is true as holds, {among} as counts from rows) where counts"
        return float(self.staging.ask("coalesce(avg(holds::integer), 0)", found)[0])


def any_of(*signs: str | None) -> str:
    return _listed([sign for sign in signs if sign and sign != "false"], " or ", "\n    or ")


def first_of(*values: str | None) -> str:
    given = list(dict.fromkeys(filter(None, values))) or ["cast(null as date)"]
    listed = _listed(given, ", ", ",\n    ")
    if len(given) == 1:
        return listed
    return f"coalesce(\n    {listed}\n)" if "\n" in listed else f"coalesce({listed})"


def _listed(items: list[str], on_a_line: str, on_several: str) -> str:
    return (on_a_line if len("".join(items)) < MAX_LIST_WIDTH else on_several).join(items)
