"""The `forecasts` table. Forecasters are quick to fit, so each build fits one for each day that it looks from."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from threadpoolctl import threadpool_limits

from churnmart.common import parallel
from churnmart.common.sql import literal
from churnmart.estimators.base import Floats, Ints
from churnmart.tasks.forecasts.contracts import Contracts
from churnmart.tasks.forecasts.past import Forecaster, Past, column
from churnmart.tasks.forecasts.visits import Visits

FORECASTERS: dict[str, type[Forecaster]] = {"events": Visits, "subscriptions": Contracts}
# A subscriber takes a number for every day ahead.
BATCH_ROWS = {"events": 102_400, "subscriptions": 2048}
# DuckDB's vectors hold up to 2,048 rows, and after a join often far fewer.
FETCHED_VECTORS = 50
COLUMNS = """
    study varchar, purpose varchar, model varchar, customer_id varchar, as_of date, is_lapsed boolean,
    kept_revenue double, days integer[], active_probability double[], expected_revenue double[],
    was_active boolean[], revenue double[], rate_variance double[], revenue_rate_variance double[],
    active_slope decimal(38, 6)[], revenue_slope decimal(38, 6)[], revenue_variance decimal(38, 6)[],
    is_at_peak boolean[]
"""
# Only the totals' intervals need these, so they are kept for each batch and not for each customer.
SUMMED = ("active_slope", "revenue_slope", "revenue_variance")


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
            own = f"select * exclude (study) {scored} where study = {literal(study)}"
            cells = spending.filter(f"study = {literal(study)}").order("cohort, half_month").df()
            StudyForecasts(session, studies[study] | {"study": study}, own, days, cells).add()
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

        def forecast(rows: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, Any]]:
            return rows, forecaster.forecast(rows, column(rows, "churn_probability"))._asdict()

        for rows, found in parallel.in_order(forecast, zip(self._batches(condition))):
            spreads, kept = {name: found.pop(name) for name in SUMMED}, found.pop("kept_revenue")
            if purpose == "test":
                outcomes = self._outcomes(rows)
                for model, yardstick in forecaster.yardsticks(rows).items():
                    self._append(purpose, rows, yardstick._asdict() | outcomes, model)
                self._append(purpose, rows, found | outcomes)
            else:
                rows["kept_revenue"] = kept[:, self.periods == self.settings["value_days"]]
                self._append(purpose, rows, found if purpose == "latest" else {})
            if purpose != "price":
                self._append_spreads(purpose, rows, spreads, forecaster)

    def _append_spreads(
        self, purpose: str, rows: pd.DataFrame, spreads: dict[str, Floats], forecaster: Forecaster
    ) -> None:
        """A row without a customer. Only those who are active can leave."""
        spreads["active_slope"][rows["is_lapsed"].to_numpy(dtype=bool)] = 0
        rates = {
            "rate_variance": forecaster.rate_variance,
            "revenue_rate_variance": forecaster.revenue_rate_variance,
            "is_at_peak": forecaster.is_at_peak,
        }
        self._append(
            purpose, rows[["as_of", "watched_days"]], {**spreads, **rates}, are_summed=True
        )

    def _batches(self, condition: str) -> Iterator[pd.DataFrame]:
        with self.session.cursor() as reader:
            reader.execute(f"{self.rows_sql} and {condition}")
            size = BATCH_ROWS[self.settings["kind"]]
            while len(rows := reader.fetch_df_chunk(FETCHED_VECTORS)):
                for first in range(0, len(rows), size):
                    yield rows[first : first + size].reset_index(drop=True)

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
        figures: Mapping[str, Floats | float | None],
        model: str = "forecast",
        are_summed: bool = False,
    ) -> None:
        """A row for each customer, with lists over the periods. From a past day, those are the ones that have ended."""
        last = np.inf if purpose == "latest" else rows["watched_days"].iloc[0]
        places, shape = np.flatnonzero(self.periods <= last), (len(rows), len(self.periods))
        keys = rows.filter(["customer_id", "as_of", "is_lapsed", "kept_revenue"])
        cells, lists = dict[str, Floats](), []
        for name, values in figures.items():
            if values is not None:
                own = {
                    f"{name}_{place}": np.broadcast_to(values, shape)[:, place] for place in places
                }
                # Decimals add up exactly, however the rows fall into batches.
                whole = "sum({}::decimal(38, 6))" if name in SUMMED else "any_value({})"
                lists.append(
                    f"[{', '.join(map(whole.format, own) if are_summed else own)}] as {name}"
                )
                cells |= own
        self.session.register("figures", pd.DataFrame({**keys, **cells}, copy=False))
        self.session.execute(
            f"""
            insert into new_forecasts by name
            select ? as study, ? as purpose, ? as model, ? as days, {", ".join([*keys, *lists])}
            from figures {"group by as_of" if are_summed else ""}
            """,
            [self.settings["study"], purpose, model, self.periods[places].tolist()],
        )
