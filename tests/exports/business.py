"""One simulated subscription business, and the many ways in which it could be exported."""

from random import Random

import pandas as pd

FIRST, EXPORTED = pd.Timestamp("2023-01-01"), pd.Timestamp("2024-12-20")
DAY, NEVER = pd.Timedelta(days=1), pd.Timestamp("2200-01-01")
YEN = 0.008
MIGRATED = pd.Timestamp("2023-09-12")
SHAPES = ["subscriptions", "current period", "versions", "twins", "periods", "snapshots"]

NAMES = {
    "customer": ["Customer ID", "account_id", "user", "subscriberId"],
    "id": ["id", "subscription_id"],
    "start": ["Start Date (UTC)", "started_at", "activated_at", "Created"],
    "end": ["Ended At", "end_date", "expires_at", "churn_date"],
    "cancelled": ["Canceled At", "cancelled_at", "cancellation_date"],
    "period_start": ["Current Period Start", "current_term_start"],
    "period_end": ["Current Period End", "current_term_end", "current_period_ends_at"],
    "trial_end": ["Trial End", "trial_ends_at"],
    "status": ["Status", "state", "subscription_status"],
    "amount": ["Amount", "price", "plan_amount"],
    "seats": ["Quantity", "seats", "qty"],
    "interval": ["Interval", "billing_cycle", "frequency", "product_duration"],
    "currency": ["Currency", "currency_code"],
    "updated": ["updated_at", "Last Modified", "valid_from"],
    "month": ["month", "snapshot_date", "period"],
    "reason": ["Cancellation Reason", "cancel_reason"],
}
STATUSES = [
    {
        "running": "active",
        "ended": "canceled",
        "trial": "trialing",
        "never": "incomplete_expired",
        "notice": "active",
    },
    {
        "running": "Active",
        "ended": "Cancelled",
        "trial": "In Trial",
        "never": "Incomplete",
        "notice": "Non Renewing",
    },
    {
        "running": "LIVE",
        "ended": "EXPIRED",
        "trial": "TRIAL",
        "never": "NEVER_PAID",
        "notice": "CANCELED",
    },
]
INTERVALS = [
    {1: "month", 3: "quarter", 12: "year"},
    {1: "Monthly", 3: "Quarterly", 12: "Annual"},
    {1: "P1M", 3: "P3M", 12: "P1Y"},
    {1: "1 month", 3: "3 months", 12: "12 months"},
    {1: "30 days", 3: "90 days", 12: "365 days"},
    "with a count",
    "as a number",
]


def after(day, months):
    return day + pd.DateOffset(months=months)


def business(size=260, seed=0):
    """A row per subscription, as it really was. `paid_from` is null for one that never paid."""
    draw, rows = Random(seed), []
    for number in range(size):
        start = FIRST + draw.randrange((EXPORTED - FIRST).days) * DAY if number else EXPORTED
        trial_end = start + 14 * DAY if draw.random() < 0.3 else None
        months, paid_from = draw.choice([1, 1, 1, 3, 12]), trial_end or start
        terms = 1 + int(draw.expovariate(0.06 * months))
        end, is_failure = after(paid_from, terms * months), draw.random() < 0.25
        cancelled = end if is_failure else end - draw.randrange(1, 26) * DAY
        fate = "paid" if paid_from <= EXPORTED else "trial"
        if number and (luck := draw.random()) < 0.2 and fate == "paid":
            fate = "unconverted" if trial_end else "never" if luck < 0.1 else "test"
            end = cancelled = trial_end or start + DAY
        price = draw.choice([19, 49, 99])
        rows.append(
            {
                "customer": f"c{number}", "start": start, "trial_end": trial_end, "fate": fate, "months": months,
                "paid_from": paid_from if fate == "paid" else None, "seats": draw.choice([1, 1, 2, 3, 5]),
                "price": price, "plan": f"plan {price}", "is_yen": draw.random() < 0.15, "is_failure": is_failure,
                "end": end if cancelled <= EXPORTED else None,
                "cancelled": cancelled if cancelled <= EXPORTED else None,
            }
        )  # fmt: skip
    return pd.DataFrame(rows)


def monthly_tables(rows):
    """The whole months' figures, worked out from the month ends."""
    paid = rows[rows.fate == "paid"]
    ends = pd.date_range(FIRST, EXPORTED, freq="ME")
    mrr = pd.DataFrame(
        {
            end.replace(day=1): paid.price
            * paid.seats
            * ((paid.paid_from <= end) & ~(paid.end <= end))
            for end in ends
        }
    ).T
    before = mrr.shift(fill_value=0)
    return pd.DataFrame(
        {
            "mrr_end": mrr.sum(axis=1),
            "churn": -before.where(mrr == 0, 0).sum(axis=1),
            "churned": ((before > 0) & (mrr == 0)).sum(axis=1),
            "customers_end": (mrr > 0).sum(axis=1),
        }
    )


class Layout:
    """Units, intervals, status words and names drawn at random, for one shape of row."""

    def __init__(self, shape, seed):
        self.shape, self.draw = shape, Random(f"{shape} {seed}")
        draw = self.draw
        self.names = {key: draw.choice(names) for key, names in NAMES.items()}
        self.words, self.intervals = draw.choice(STATUSES), draw.choice(INTERVALS)
        self.in_cents, self.has_yen, self.is_per_seat = (draw.random() < 0.5 for _ in range(3))
        self.dates = draw.choice(
            ["%Y-%m-%d", "%Y-%m-%d 09:30:00", "%d/%m/%Y", "%b %d, %Y", "epoch"]
        )
        self.open_end = draw.choice([None, None, pd.Timestamp("2099-12-31"), EXPORTED])
        if shape == "periods" and draw.random() < 0.5:
            self.intervals = None

    @property
    def flags(self):
        return [
            "--cents" if self.in_cents else "--no-cents",
            *(["--rate", f"JPY={YEN}"] if self.has_yen else []),
        ]

    def table(self, rows):
        make = {
            "versions": self._versions,
            "twins": self._twins,
            "periods": self._periods,
            "snapshots": self._snapshots,
        }
        found = [
            {"customer": row.customer, "plan": row.plan} | self._money(row) | part
            for row in rows.itertuples()
            for part in make.get(self.shape, self._subscription)(row)
        ]
        table = pd.DataFrame(found).sample(frac=1, random_state=0)
        for name in {
            "start",
            "end",
            "cancelled",
            "period_start",
            "period_end",
            "trial_end",
            "updated",
            "month",
        } & {*table}:
            days = pd.to_datetime(table[name])
            seconds = ((days - pd.Timestamp(0)) // pd.Timedelta(seconds=1)).astype("Int64")
            # The first of each month could as well be a day in January.
            is_month = name == "month" and self.dates == "%d/%m/%Y"
            table[name] = (
                seconds
                if self.dates == "epoch"
                else days.dt.strftime("%b %Y" if is_month else self.dates)
            )
        if self.shape == "periods":
            self.names |= self.draw.choice(
                [{}, {"start": "period_start", "end": "period_end"}, {"start": "purchase_date"}]
            )
            self.names |= {"amount": self.draw.choice(["amount", "price"])}
        return table.rename(columns=self.names)

    def _money(self, row):
        is_yen = self.has_yen and row.is_yen
        amount = row.price * row.months * (1 if self.is_per_seat else row.seats)
        amount = (
            round(amount / YEN) if is_yen else amount * 100 if self.in_cents else f"{amount:.2f}"
        )
        cells = {"amount": amount, "seats": row.seats, "currency": "JPY" if is_yen else "USD"}
        if self.intervals == "with a count":
            return cells | {
                "interval": "year" if row.months == 12 else "month",
                "interval_count": row.months % 12 or 1,
            }
        if self.intervals == "as a number":
            return cells | {"billing_period_months": row.months}
        if self.intervals is None:
            # Nothing else would say that the price is for one seat.
            return cells | {"quantity": cells.pop("seats"), "seats": None}
        return cells | {"interval": self.intervals[row.months]}

    def _subscription(self, row, day=EXPORTED):
        """The row as an export of that day has it."""
        has_cancelled, has_ended = row.cancelled <= day, row.end <= day
        state = (
            "ended"
            if has_ended
            else "trial"
            if row.trial_end > day
            else "notice"
            if has_cancelled
            else "running"
        )
        billed_from = row.start if pd.isna(row.trial_end) else row.trial_end
        renewals = [
            row.start,
            *(after(billed_from, n * row.months) for n in range(26 // row.months + 1)),
        ]
        renews = row.end if has_ended else next(renewal for renewal in renewals if renewal > day)
        cells = {
            "id": f"sub_{row.customer}", "start": row.start, "trial_end": row.trial_end,
            "status": self.words["never" if row.fate == "never" else state], "livemode": row.fate != "test",
            "cancelled": row.cancelled if has_cancelled else None,
            "reason": ("payment_failed" if row.is_failure else "unused") if has_cancelled else None,
        }  # fmt: skip
        if self.shape == "current period":
            began = max(renewal for renewal in renewals if renewal < renews)
            return [cells | {"period_start": began, "period_end": renews}]
        return [
            cells
            | {
                "end": row.end
                if has_cancelled
                else self.open_end
                if self.shape == "subscriptions"
                else None
            }
        ]

    def _versions(self, row):
        days = {row.start, row.trial_end, row.start + 40 * DAY, row.cancelled, row.end}
        known = sorted(
            day for day in days if pd.notna(day) and day <= EXPORTED and not day > row.end
        )
        return [self._subscription(row, day)[0] | {"updated": day} for day in known]

    def _twins(self, row):
        (new,) = self._subscription(row)
        if row.start >= MIGRATED or row.end <= MIGRATED:
            return [new | {"billing_system": "new" if row.start >= MIGRATED else "legacy"}]
        old = self._subscription(row, MIGRATED)[0] | {
            "id": f"sub_old_{row.customer}",
            "billing_system": "legacy",
        }
        return [old, new | {"billing_system": "new"}]

    def _periods(self, row):
        live = {"environment": "Sandbox" if row.fate == "test" else "Production"}
        if pd.notna(row.trial_end):
            yield live | {
                "start": row.start,
                "end": row.trial_end,
                "is_trial_period": True,
                "status": "paid",
            }
        live |= {"is_trial_period": False, "status": "failed" if row.fate == "never" else "paid"}
        if row.fate in ("never", "test"):
            yield live | {"start": row.start, "end": after(row.start, row.months)}
        for term in range(30 if row.fate == "paid" else 0):
            start = after(row.paid_from, term * row.months)
            if start <= EXPORTED and not start >= row.end:
                paid_on = min(
                    EXPORTED,
                    start + self.draw.choice([0, 0, 0, 0, -3, -1, 1, 2, 4]) * bool(term) * DAY,
                )
                yield live | {
                    "start": paid_on,
                    "end": after(row.paid_from, (term + 1) * row.months),
                }

    def _snapshots(self, row):
        marks_leavers, is_first_day = self.in_cents, self.is_per_seat
        for day in pd.date_range(FIRST, EXPORTED, freq="ME"):
            is_there = row.paid_from <= day and not row.end <= day
            if is_there or (marks_leavers and row.paid_from <= day):
                cells = {"month": day.replace(day=1) if is_first_day else day}
                yield cells | ({"is_active": int(is_there)} if marks_leavers else {})
