"""Every public file goes from `init` to results without a hand edit."""

import pandas as pd
import pytest

from support import PUBLIC_DATA, needs_public_data

pytestmark = [needs_public_data, pytest.mark.slow]

# The flags, the customers, the churners and a floor for the test AUC.
TABLES = {
    "telco.csv": ([], 7043, 1869, 0.82),
    "telecom.csv": ([], 3333, 483, 0.87),
    "bank.csv": ([], 10000, 2037, 0.84),
    "hr.csv": ([], 1470, 237, 0.75),
    "cell2cell.csv.gz": ([], 51047, 14711, 0.66),
    "telco_extended.xlsx": (["--label", "churn label"], 7043, 1869, 0.83),
    "maven_telecom.csv": (["--churned-value", "Churned"], 7043, 1869, 0.88),
    "telecom_semicolon.csv": ([], 3099, 447, 0.87),
    "clientes_banco.csv": (
        ["--label", "Categoria", "--churned-value", "Cancelado"],
        10127,
        1627,
        0.98,
    ),
    "telecomx.json": ([], 7267, 1869, 0.82),
}
LEAKS = {
    "telco_extended": {"Churn Value", "Churn Score", "Churn Reason"},
    "maven_telecom": {"Churn Category", "Churn Reason"},
}


def build_tables(project):
    for name, (flags, *_) in TABLES.items():
        project.init(name.split(".")[0], "--customers", PUBLIC_DATA / name, *flags)
        project.configure(name.split(".")[0], {"folds": 2})
    project.dbt()


def build_logs(project):
    window = ["--active-days", 90, "--horizon-days", 90]
    project.init(
        "retail",
        "--events",
        PUBLIC_DATA / "online_retail.csv.gz",
        "--cutoff",
        "2011-09-01",
        *window,
    )
    project.init("cdnow", "--events", PUBLIC_DATA / "cdnow.txt", "--cutoff", "1998-04-01", *window)
    project.init("playbook", "--subscriptions", PUBLIC_DATA / "mrr_playbook.csv")
    project.init(
        "raven",
        *("--subscriptions", PUBLIC_DATA / "ravenstack_subscriptions.csv"),
        *("--customers", PUBLIC_DATA / "ravenstack_accounts.csv"),
        *("--events", PUBLIC_DATA / "ravenstack_support_tickets.csv"),
    )
    project.init(
        "journey",
        *("--events", PUBLIC_DATA / "completejourney_transactions.parquet"),
        *("--events", PUBLIC_DATA / "completejourney_coupon_redemptions.parquet"),
        *("--customers", PUBLIC_DATA / "completejourney_demographics.parquet"),
        *("--amount", "sales_value", "--horizon-days", 30),
    )
    project.dbt()


@pytest.mark.xdist_group("public_tables")
class TestTables:
    @pytest.fixture
    def tables(self, built):
        return built("public_tables", build_tables)

    @pytest.mark.parametrize("name", TABLES)
    def test_every_customer_is_scored(self, tables, name):
        study, (_, customers, churners, floor) = name.split(".")[0], TABLES[name]
        scores = tables.table("customer_scores", study)
        assert (scores.churn_probability.count(), scores.churned.sum()) == (customers, churners)
        assert tables.table("studies", study).test_roc_auc[0] > floor
        leaks = tables.table("column_roles", study, "is_leak")
        assert set(leaks.source_name) == LEAKS.get(study, set())

    def test_decoys_are_excluded(self, tables):
        excluded = tables.table("column_roles", "bank", "role = 'excluded'")
        assert set(excluded.source_name) == {"RowNumber", "CustomerId", "Surname", "Exited"}

    def test_decimal_commas_give_the_same_numbers(self, tables):
        both = "from telecom_features as a join telecom_semicolon_features as b using (customer_id)"
        assert tables.value(f"select avg((a.day_mins = b.day_mins)::int) {both}") > 0.99

    def test_stated_reasons_are_counted(self, tables):
        reasons = tables.table("churn_reasons", "maven_telecom", "feature = 'churn_category'")
        stated = pd.read_csv(PUBLIC_DATA / "maven_telecom.csv")["Churn Category"]
        assert reasons.set_index("reason").customers.to_dict() == stated.value_counts().to_dict()


@pytest.mark.xdist_group("public_logs")
class TestLogs:
    @pytest.fixture
    def logs(self, built):
        return built("public_logs", build_logs)

    @pytest.mark.parametrize(
        ("study", "at_risk", "rate", "best_peer"),
        [("retail", 1958, 0.315, 0.7591), ("cdnow", 3817, 0.540, 0.7231)],
    )
    def test_the_reference_cutoff(self, logs, study, at_risk, rate, best_peer):
        summary = logs.table("studies", study).iloc[0]
        rows = logs.table("predictions", study, f"split = 'test' and model = '{summary.champion}'")
        assert (len(rows), round(rows.churned.mean(), 3)) == (at_risk, rate)
        assert summary.test_roc_auc > best_peer

    def test_rows_without_a_customer_are_counted(self, logs):
        issues = logs.table("data_issues", "retail")
        assert issues[["source_name", "row_count"]].values.tolist() == [["CustomerID", 135080]]

    def test_monthly_recurring_revenue(self, logs):
        names = ["mrr_start", "new", "expansion", "contraction", "churn", "mrr_end"]
        months = logs.table("mrr_movements", "playbook").set_index("period")[names]
        assert months.loc["2019-08-01"].tolist() == [1350, 105, 0, -55, -160, 1240]
        assert months.loc["2019-06-01"].tolist() == [965, 50, 150, -30, 0, 1135]
        august = logs.table("churn_by_period", "playbook", "period = '2019-08-01'").iloc[0]
        assert (august.churned, august.customers_start) == (3, 26)

    def test_what_was_filled_in_later_is_no_feature(self, logs):
        names = logs.query("from raven_features").columns
        assert not names.str.contains("churn_flag|^resolution|^satisfaction").any()
        assert "closed_satisfaction_score_mean" in names
        assert {"industry", "event_count", "mrr"} <= set(names)

    def test_two_logs_and_attributes_are_one_study(self, logs):
        names = set(logs.query("from journey_features limit 0"))
        counts = {
            f"completejourney_{log}_event_count" for log in ("transactions", "coupon_redemptions")
        }
        assert {*counts, "income"} <= names
        assert logs.table("studies", "journey").test_roc_auc[0] > 0.84
