"""Customer tables of many kinds, as the studies of one project."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.metrics import f1_score

import churnmart
from customer_studies import FORMATS, HEADERS, build
from samples import customers
from support import Project
from support import churnmart as command

pytestmark = pytest.mark.xdist_group("customer_tables")


@pytest.fixture(scope="module")
def project(built):
    return built("customer_tables", build)


def check(project, study, name):
    return project.table("model_checks", study, f"check_name = '{name}'").iloc[0]


@pytest.mark.parametrize(
    "table",
    ["segment_risk", "feature_importance", "customer_scores", "score_reasons", "model_metrics", "data_issues",
     "call_list", "lift", "calibration", "threshold_metrics", "model_coefficients"],
)  # fmt: skip
def test_a_messy_shuffled_file_gives_the_same_tables(project, table):
    clean, messy = project.table(table, "clean"), project.table(table, "messy")
    assert len(clean)
    # Words keep each file's own letter case.
    clean, messy = (
        rows.map(lambda cell: cell.lower() if isinstance(cell, str) else cell)
        for rows in (clean, messy)
    )
    pd.testing.assert_frame_equal(clean, messy, check_exact=True)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_features(project, name):
    found = project.query(f"from {name.replace('.', '_')}_features")
    pd.testing.assert_frame_equal(
        found, project.query("select * exclude (customer_value) from clean_features")
    )


def test_row_order_does_not_matter_without_ids_either(project):
    first, again = (
        project.table("model_metrics", study) for study in ("numbered", "numbered_again")
    )
    pd.testing.assert_frame_equal(first, again, check_exact=True)
    assert (
        project.value("select age from numbered_features where customer_id = '1'")
        == customers().age[0]
    )


def test_any_header_works_and_ids_stay_text(project):
    roles = project.table("column_roles", "odd")
    assert sorted(roles.source_name) == sorted([*customers().columns, "name", *HEADERS])
    assert (roles.role == "categorical").sum() == len(HEADERS)
    ids = set(project.table("customer_scores", "odd").customer_id)
    assert {"007", "7", "12345678901234567890", "12345678901234567891"} <= ids
    assert set(project.table("segment_risk", "odd", "feature = 'its'").segment) == {
        "{{ x }}",
        "o'clock",
        'a"b',
    }


def test_kept_columns_are_shown_and_not_trained_on(project):
    assert project.table("call_list", "odd")["name"].str.fullmatch(r"Ann \d+ O'Hara").all()
    assert project.table("column_roles", "odd", "feature = 'name'").reason[0] == "kept for display"
    assert "name" not in set(project.table("model_coefficients", "odd").feature)


def test_a_blank_label_is_scored_by_the_refit_and_left_out_of_rates(project):
    table, scores = customers(), project.table("customer_scores", "clean")
    assert set(scores[scores.fold == -1].customer_id) == set(table[table.churn.isna()].customer_id)
    assert project.table("studies", "clean").churn_rate[0] == table.churn.dropna().eq("yes").mean()


def test_dates_missing_values_and_rare_categories_are_segments(project):
    risk = project.table("segment_risk", "clean").groupby("feature").segment.agg(list)
    assert risk["signup"][0].startswith("01: 2022-01-")
    assert risk["age"][-1] == "(missing)"
    assert "(other)" in set(project.table("segment_risk", "leaky", "feature = 'city'").segment)


def test_many_values_do_not_win_by_chance(project):
    found = project.table("feature_importance", "leaky").set_index("feature")
    assert found.mutual_information["city"] > found.mutual_information["plan"]
    assert found.adjusted_mutual_information["city"] < found.adjusted_mutual_information["plan"] / 3


def test_leaks_are_kept_out_and_an_honest_strong_predictor_is_not(project):
    leaks = set(project.table("column_roles", "leaky", "is_leak").feature)
    assert leaks == {"copy", "exit_fee", "reason", "next_bill", "vendor_score"}
    for table in ("segment_risk", "feature_importance", "model_coefficients", "score_reasons"):
        assert not leaks & set(project.table(table, "leaky").feature)
    assert "Left out for giving the answer away: copy, exit_fee, next_bill" in project.output
    assert set(project.table("churn_reasons", "leaky").reason) == {"price", "moved", "(not stated)"}


def test_a_leak_that_is_let_back_in_is_too_good_to_be_true(project):
    assert check(project, "allowed", "too_good_to_be_true").status == "warn"
    assert check(project, "clean", "too_good_to_be_true").status == "ok"


def test_shuffled_labels_are_no_better_than_the_baseline(project):
    assert project.table("studies", "shuffled").test_roc_auc[0] == pytest.approx(0.5, abs=0.07)
    assert check(project, "shuffled", "beats_baseline").status == "fail"
    assert check(project, "clean", "beats_baseline").status == "ok"


def test_duplicated_rows_are_noticed(project):
    assert check(project, "twice", "duplicate_rows").status == "warn"
    assert check(project, "clean", "duplicate_rows").status == "ok"


@pytest.mark.parametrize(("study", "cause"), [("tiny", "too few rows"), ("one_class", "one class")])
def test_a_study_without_a_model_keeps_its_tables_and_says_why(project, study, cause):
    assert cause in check(project, study, "model_trained").message
    assert len(project.table("segment_risk", study)) > 5
    assert project.table("customer_scores", study).churn_probability.isna().all()
    with pytest.raises(churnmart.ChurnmartError, match=cause):
        churnmart.load(project.database, study)


def test_every_dropped_row_and_unreadable_value_is_counted(project):
    issues = project.table("data_issues", "dropping").set_index(["source_name", "issue"])
    dropped = issues.row_count[:, "blank, row dropped"]
    assert dropped["customer_id"] == 1
    assert dropped.sum() + project.value("select count(*) from dropping_features") == 600
    assert issues.loc[("spend", "unreadable"), ["row_count", "example"]].tolist() == [1, "oops"]


def test_a_single_validation_split_still_scores_everybody_out_of_sample(project):
    rows = project.table("predictions", "holdout", "model = 'baseline'")
    assert rows.groupby("split").size().tolist() == pytest.approx([110, 110], abs=2)
    scores = project.table("customer_scores", "holdout", "churned is not null")
    assert scores.fold.min() == 0
    assert scores.churn_probability.notna().all()


def test_only_the_riskiest_are_explained_past_the_limit(project):
    riskiest = project.table("customer_scores", "holdout", "risk_rank <= 25")
    assert set(project.table("score_reasons", "holdout").customer_id) == set(riskiest.customer_id)


def test_a_capped_sample_trains_and_all_are_scored(project):
    assert len(project.table("predictions", "sampled", "model = 'baseline'")) == 300
    assert project.table("customer_scores", "sampled").churn_probability.count() == 600
    assert "300 of the 550" in check(project, "sampled", "sampled").message


@pytest.mark.parametrize(
    ("study", "champion"),
    [("forest", "random_forest"), ("neighbours", "k_nearest_neighbors(n_neighbors=40)"),
     ("imported", "trees"), ("products", "logistic_regression"), ("holdout", "logistic_regression")],
)  # fmt: skip
def test_every_classifier_can_be_stored_explained_and_served(project, study, champion):
    assert project.table("studies", study).champion[0] == champion
    top = project.table("score_reasons", study, "rank = 1")
    assert top.feature.value_counts().index[0] in ("plan", "calls")
    scores = project.table("customer_scores", study).set_index("customer_id").churn_probability
    for answer in churnmart.load(project.database, study).predict(customers().tail(5)):
        assert answer["churn_probability"] == pytest.approx(scores[answer["customer_id"]], abs=1e-9)


@pytest.mark.parametrize("study", ["clean", "products"])
def test_coefficients_give_the_prediction_by_hand(project, study):
    where = "model = 'logistic_regression' and fold = 0"
    held = project.table("predictions", study, where).set_index("customer_id")
    rows = project.query(
        f"select * replace (signup - date '1970-01-01' as signup) from {study}_features"
    )
    rows = rows.set_index("customer_id").loc[held.index]

    def term(feature, category):
        if pd.isna(feature) or feature == "(intercept)":
            return 1
        if pd.isna(category):
            return rows[feature].fillna(0)
        return rows[feature].isna() if category == "(missing)" else rows[feature] == category

    total = sum(
        row.coefficient
        * term(row.feature, row.category)
        * term(row.other_feature, row.other_category)
        for row in project.table("model_coefficients", study, where).itertuples()
    )
    assert rows.age.hasnans
    assert logit(expit(total)).tolist() == pytest.approx(
        logit(held.churn_probability).tolist(), abs=1e-6
    )


def test_without_money_the_threshold_is_best_for_f1(project):
    study = project.table("studies", "clean").iloc[0]
    rows = project.table(
        "predictions", "clean", f"split = 'validation' and model = '{study.champion}'"
    )
    f1 = [
        f1_score(rows.churned, rows.churn_probability >= t)
        for t in [study.threshold, *np.arange(1, 50) / 50]
    ]
    assert f1[0] == max(f1)


def test_the_calls_fit_the_budget(project):
    calls = project.table("call_list", "budget")
    assert calls.predicted_churn.tolist() == [True] * 30 + [False] * (len(calls) - 30)
    assert calls.churn_period.eq("unknown").all()
    assert check(project, "budget", "label_period").status == "warn"


def test_a_files_own_splits_are_used_and_not_trained_on(project):
    rows = project.table("predictions", "split", "model = 'baseline'")
    number = rows.customer_id.str[1:].astype(int)
    assert rows.fold.tolist() == np.where(number < 90, 0, number % 4 + 1).tolist()
    assert set(project.table("feature_importance", "split").feature) == {
        "plan",
        "calls",
        "spend",
        "age",
        "signup",
    }


def test_where_only_churners_are_marked_the_others_stayed(project):
    assert project.table("studies", "marked").churn_rate[0] == customers().churn.eq("yes").mean()


def test_the_call_list_for_a_spreadsheet(project, tmp_path):
    command(
        "export", "--database", project.database, "--study", "marked", "-o", tmp_path / "calls.csv"
    )
    found = pd.read_csv(tmp_path / "calls.csv", encoding="utf-8-sig")
    assert found.customer_id.tolist() == project.table("call_list", "marked").customer_id.tolist()
    assert set(found.note) == {"'=1+1", "café"}


def test_live_scoring_repeats_a_failed_check(project, caplog):
    churnmart.load(project.database, "shuffled")
    assert "do not rely on its scores" in caplog.text


def test_a_wide_table_trains_on_what_tells_and_still_explains_and_scores_new_rows(tmp_path):
    project, rows = Project(tmp_path), customers()
    noise = np.random.default_rng(0).integers(0, 3, (len(rows), 320))
    rows = rows.join(pd.DataFrame(noise).add_prefix("q"))
    rows.to_csv(tmp_path / "wide.csv", index=False)
    project.init("wide", "--customers", tmp_path / "wide.csv")
    project.configure("wide", {"candidates": {"blend": False, "gradient_boosting": {}}})
    project.dbt()
    used = project.query(
        "select fold, list(distinct feature) as names from model_coefficients group by 1"
    )
    assert all("plan" in names and 40 <= len(names) < 80 for names in used.names)
    assert len({frozenset(names) for names in used.names}) > 1
    assert project.value("select count(reason_1) / count(*) from call_list") > 0.8
    (answer,) = churnmart.load(project.database, "wide").predict(rows.head(1))
    assert 0 < answer["churn_probability"] < 1
