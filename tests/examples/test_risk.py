"""The risk tables against pandas, SciPy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import mutual_info_score
from sklearn.metrics.cluster import contingency_matrix, expected_mutual_information

from churnmart.simulate import telco


@pytest.fixture(scope="module")
def customers(examples):
    return examples.query("from telco_features")


def segments(examples, feature, study="telco"):
    return examples.table("segment_risk", study, f"feature = '{feature}'").sort_values("segment")


def test_cleaning_keeps_every_simulated_value(examples, customers):
    raw = telco.table(7043).set_index("customerID").loc[customers.customer_id]
    blank = raw.TotalCharges == " "
    assert customers.churned.tolist() == raw.Churn.eq("Yes").tolist()
    assert customers.contract.tolist() == raw.Contract.str.lower().tolist()
    assert (
        customers.total_charges.tolist() == raw.TotalCharges.mask(blank, "0").astype(float).tolist()
    )
    issues = examples.table("data_issues", "telco")
    assert issues[["source_name", "row_count"]].values.tolist() == [["TotalCharges", blank.sum()]]


def test_category_segments(examples, customers):
    found, overall = segments(examples, "payment_method"), customers.churned.mean()
    expected = customers.groupby("payment_method").churned.agg(["size", "sum", "mean"])
    assert found.segment.tolist() == expected.index.tolist()
    assert found.customers.tolist() == expected["size"].tolist()
    assert found["diff"].tolist() == pytest.approx((expected["mean"] - overall).tolist())
    assert found.risk_ratio.tolist() == pytest.approx((expected["mean"] / overall).tolist())
    for row in found.itertuples():
        interval = binomtest(row.churned, row.customers).proportion_ci(method="wilson")
        assert [row.risk_ratio_low, row.risk_ratio_high] == pytest.approx(
            np.array(interval) / overall
        )


def test_own_edges_include_their_upper_end(examples, customers):
    found = segments(examples, "tenure")
    assert found.segment.tolist() == ["01: up to 2", "02: over 2, up to 12", "03: over 12"]
    bins = pd.cut(customers.tenure, [-np.inf, 2, 12, np.inf])
    assert found.churned.tolist() == customers.groupby(bins, observed=True).churned.sum().tolist()


@pytest.mark.parametrize("feature", ["vmail_message", "day_calls", "cust_serv_calls"])
def test_bins_never_part_equal_numbers(examples, feature):
    values = examples.query("from telecom_features")[feature]
    found = segments(examples, feature, "telecom")
    assert 2 < len(found) <= 10
    for row in found.itertuples():
        ends = [float(end) for end in row.segment.split(": ")[1].split(" to ")]
        assert values.between(ends[0], ends[-1]).sum() == row.customers


def test_information_and_correlation(examples, customers):
    found = examples.table("feature_importance", "telco").set_index("feature")
    for feature in ["contract", "gender", "payment_method", "senior_citizen"]:
        plain = mutual_info_score(customers[feature], customers.churned)
        table = contingency_matrix(customers[feature], customers.churned, sparse=True)
        adjusted = max(0, plain - expected_mutual_information(table, len(customers)))
        assert found.mutual_information[feature] == pytest.approx(plain, abs=1e-12)
        assert found.adjusted_mutual_information[feature] == pytest.approx(adjusted, abs=1e-10)
    for feature in ["tenure", "total_charges"]:
        expected = customers[feature].corr(customers.churned.astype(float))
        assert found.correlation[feature] == pytest.approx(expected, abs=1e-12)


def test_repeated_customers_widen_the_interval(examples):
    row = segments(examples, "plan", "saas").iloc[0]
    independent = binomtest(row.churned, row.customers).proportion_ci(method="wilson")
    overall = row.churn_rate / row.risk_ratio
    width = (row.risk_ratio_high - row.risk_ratio_low) * overall
    assert width > 2 * (independent.high - independent.low)


def test_a_rules_figures_are_those_of_the_customers_that_its_words_describe(examples):
    rows, rules = examples.query("from telco_features"), examples.table("risk_rules", "telco")
    names = examples.table("column_roles", "telco").set_index("label").feature
    covered = pd.Series(False, rows.index)
    assert len(rules) > 1
    for rule in rules.itertuples():
        meets = pd.Series(True, rows.index)
        for label, value in (condition.split(" is ") for condition in rule.rule.split(" and ")):
            column = rows[names[label]]
            if value.startswith("up to "):
                meets &= column <= float(value.removeprefix("up to ").replace(",", ""))
            elif value.endswith(" or more"):
                meets &= column >= float(value.removesuffix(" or more").replace(",", ""))
            else:
                meets &= column == value.lower()
        assert (rule.customers, rule.churned) == pytest.approx(
            (meets.sum(), rows.churned[meets].sum()), abs=3
        )
        assert rows.churned[meets & ~covered].sum() > 0.3 * rule.churned
        covered |= meets
    assert rules.cumulative_churned_share.max() == pytest.approx(
        covered[rows.churned].mean(), abs=0.01
    )
    assert covered[rows.churned].mean() > 0.5
