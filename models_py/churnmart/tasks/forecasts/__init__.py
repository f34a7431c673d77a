"""The `forecasts` table. Forecasters are quick to fit, so each build fits one for each day that it looks from."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from threadpoolctl import threadpool_limits

from churnmart.common.sql import literal
from churnmart.estimators.base import Floats, Ints
from churnmart.tasks.forecasts.contracts import Contracts
from churnmart.tasks.forecasts.past import Forecaster, Past, column
from churnmart.tasks.forecasts.visits import Visits

FORECASTERS: dict[str, type[Forecaster]] = {"events": Visits, "subscriptions": Contracts}
# In DuckDB's vectors of 2,048 rows. A subscriber takes a number for every day ahead.
BATCH_VECTORS = {"events": 50, "subscriptions": 1}
COLUMNS = """
    study varchar, purpose varchar, model varchar, customer_id varchar, as_of date, days integer, is_lapsed boolean,
    active_probability double, expected_revenue double, kept_revenue double, active_slope double, revenue_slope double,
    revenue_variance double, rate_variance double, revenue_rate_variance double, was_active boolean, revenue double
"""


def table(
    session: DuckDBPyConnection,
    studies: dict[str, Any],
    cutoffs: DuckDBPyRelation,
    rows: DuckDBPyRelation,
    spending: DuckDBPyRelation,
    scores: DuckDBPyRelation,
) -> DuckDBPyRelation:
    session.execute(f"create or replace temp table new_forecasts ({COLUMNS})")
    scored = f"""
        from ({rows.sql_query()})
        left join (select study, customer_id, as_of, churn_probability from ({scores.sql_query()}))
            using (study, customer_id, as_of)
    """
    with threadpool_limits(1):
        for study, days in cutoffs.order("study, as_of").df().groupby("study"):
            own = f"{scored} where study = {literal(study)}"
            cells = spending.filter(f"study = {literal(study)}").order("cohort, half_month").df()
            StudyForecasts(session, studies[study], own, days, cells).add()
    return session.table("new_forecasts")


class StudyForecasts:
    def __init__(
        self,
        session: DuckDBPyConnection,
        settings: dict[str, Any],
        rows_sql: str,
        cutoffs: pd.DataFrame,
        spending: pd.DataFrame,
    ) -> None:
        self.session, self.settings, self.rows_sql = session, settings, rows_sql
        self.cutoffs, self.spending = cutoffs, spending
        self.kind = FORECASTERS[settings["kind"]]
        self.periods: Ints = np.array(cutoffs["periods"].iloc[0], dtype=np.int64)
        self.sample = session.sql(f"{rows_sql} and is_sampled order by as_of, customer_id").df()
        self.has_money = self.sample["amount"].notna().any() if len(self.sample) else False

    def add(self) -> None:
        for day in self._days("is_latest"):
            self._add_forecasts("latest", day, f"as_of = '{day}'")
        for day in self._days("is_tested"):
            self._add_forecasts("test", day, f"as_of = '{day}' and is_sampled")
        # From the earliest, so that no value rests on its own row's outcome.
        for day in self._days("is_priced")[:1]:
            self._add_forecasts("price", day, "is_held_out")
        for day in self._days("is_due"):
            for rows in self._batches(f"as_of = '{day}'"):
                self._append("due", rows, self._outcomes(rows))

    def _days(self, flag: str) -> list[pd.Timestamp]:
        return list(self.cutoffs.loc[self.cutoffs[flag], "as_of"])

    def _add_forecasts(self, purpose: str, day: pd.Timestamp, condition: str) -> None:
        if (today := self.sample[self.sample["as_of"] == day]).empty:
            return
        known_until = day - pd.Timedelta(days=self.settings["grace_days"])
        cutoffs = self.sample["as_of"]
        learned = self.sample[cutoffs.isin(self._days("is_learned")) & (cutoffs < known_until)]
        before_end = (self._days("is_latest")[0] - known_until).days
        past = Past(learned, self.periods, known_until, before_end, self.spending)
        forecaster = self.kind(self.settings, past, today)
        for rows in self._batches(condition):
            found = forecaster.forecast(rows, column(rows, "churn_probability"))._asdict()
            is_valued = (self.periods == self.settings["value_days"]) & (purpose != "test")
            found["kept_revenue"] = np.where(is_valued, found["kept_revenue"], np.nan)
            found["rate_variance"] = np.float64(forecaster.rate_variance)
            found["revenue_rate_variance"] = np.asarray(forecaster.revenue_rate_variance)
            if purpose != "test":
                self._append(purpose, rows, found)
                continue
            yardsticks = {name: one._asdict() for name, one in forecaster.yardsticks(rows).items()}
            outcomes = self._outcomes(rows)
            for model, figures in {"forecast": found, **yardsticks}.items():
                self._append(purpose, rows, figures | outcomes, model)

    def _batches(self, condition: str) -> Iterator[pd.DataFrame]:
        with self.session.cursor() as reader:
            reader.execute(f"{self.rows_sql} and {condition} order by as_of, customer_id")
            while len(rows := reader.fetch_df_chunk(BATCH_VECTORS[self.settings["kind"]])):
                yield rows

    def _outcomes(self, rows: pd.DataFrame) -> dict[str, Any]:
        was_active, revenue = self.kind.outcomes(rows, self.periods)
        # Where a subscriber's amount is unknown, so is what they paid.
        is_unknown = rows["amount"].isna() & (self.kind is Contracts or not self.has_money)
        return {
            "was_active": was_active,
            "revenue": np.where(is_unknown.to_numpy()[:, None], np.nan, revenue),
        }

    def _append(
        self,
        purpose: str,
        rows: pd.DataFrame,
        figures: dict[str, Floats | None],
        model: str = "forecast",
    ) -> None:
        """A row for each customer and period, but for periods whose outcome is wanted and not known."""
        is_wanted = {
            "latest": self.periods > 0,
            "price": self.periods == self.settings["value_days"],
        }.get(purpose, self.periods <= rows["watched_days"].iloc[0])
        shape = len(rows), len(self.periods)
        long = {
            name: np.broadcast_to(values, shape)[:, is_wanted].ravel()
            for name, values in (
                figures | {"days": self.periods, "place": np.arange(len(rows))[:, None]}
            ).items()
            if values is not None
        }
        # Text is slow to hand over, so the keys come once and DuckDB repeats them.
        self.session.register("figures", pd.DataFrame(long, copy=False))
        self.session.register(
            "keys", rows[["customer_id", "as_of", "is_lapsed"]].assign(place=np.arange(len(rows)))
        )
        self.session.execute(
            """
            insert into new_forecasts by name
            select ? as study, ? as purpose, ? as model, * exclude (place) from figures inner join keys using (place)
            """,
            [rows["study"].iloc[0], purpose, model],
        )
