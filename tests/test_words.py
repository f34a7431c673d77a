"""How values, ranges and reasons are said."""

import numpy as np
import pytest

from churnmart.words.phrases import Word, rounded, silence
from churnmart.words.vocabulary import of_study

SHOP = {
    "active_days": 90,
    "window_days": [7, 30],
    "sources": {
        "events": {
            "role": "events",
            "is_outcome": True,
            "feature_prefix": "",
            "measures": {"net_amount": "number"},
        },
        "tickets": {
            "role": "events",
            "is_outcome": False,
            "feature_prefix": "tickets_",
            "name": "tickets",
            "measures": {"level_p1": {"column": "level", "value": "p1"}},
        },
    },
}
WORDS = of_study(SHOP, {"tickets.level": "SLA Level"}, {"tickets.level": {"p1": "P1"}})


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0.0082645, "0.0083"),
        (70.35001, "70.4"),
        (1234.56, "1,235"),
        (12.0, "12"),
        (-0.00001, "-0.00001"),
        (99.99, "100"),
    ],
)
def test_numbers_keep_the_digits_that_count(number, text):
    assert rounded(number) == text


@pytest.mark.parametrize(("file", "title"), [("data/calls.csv", "calls"), ("2024/*.csv", "events")])
def test_a_lone_log_goes_by_the_name_of_its_file(file, title):
    log = SHOP["sources"]["tickets"] | {"name": "events", "feature_prefix": "", "file": file}
    words = of_study(SHOP | {"sources": {"events": log}}, {}, {})
    assert words["recency_days"].say("3") == f"{title}: last entry 3 days ago"


def test_the_packages_features_read_as_a_manager_would_say_them():
    assert WORDS["overdue_ratio"].reason(np.nan) == "ordered only once"
    assert silence(WORDS["recency_days"], 74, 20.3) == "no order for 74 days; usually every 20"
    assert silence(WORDS["recency_days"], 0, np.nan) is None
    assert WORDS["recency_days"].between(1, 1) == "last order 1 day ago"
    assert (
        WORDS["active_day_rate"].between(0.0082645, 0.04386)
        == "ordered on 0.25 to 1.3 days a month"
    )
    assert (
        WORDS["tickets_level_p1_count"].between(2, None)
        == "tickets: 2 or more rows with SLA Level P1 in all"
    )


def test_a_users_column_keeps_its_spelling_and_gets_a_comparison():
    plan = Word("Plan #(s)", spellings={"pro": "PRO"}, ratios={"pro": 1.64})
    assert plan.reason("pro") == "Plan #(s) is PRO, with 1.6 times the average churn"
    assert Word("Balance").between(None, -13) == "Balance is -13 or less"
    assert Word("Tenure", median=29).reason(1.0) == "Tenure is 1, below the typical 29"
    assert (
        Word("Joined", is_date=True, median=0).reason(31.5)
        == "Joined is 1970-02-01, after the typical 1970-01-01"
    )
