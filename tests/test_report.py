"""The report says what the published tables say, and a browser shows it as it is."""

import html
import json
import os
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import duckdb
import pandas as pd
import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect, sync_playwright

from churnmart.errors import ChurnmartError
from churnmart.report import write_report
from support import churnmart

HOSTILE = "<script>hit=1</script>\"'><img src=x onerror=hit=1>{{7*7}}$x^$解約שלום"
MODEL_TABLES = [
    "call_list",
    "calibration",
    "confusion_matrix",
    "leaderboard",
    "lift",
    "score_reasons",
    "threshold_metrics",
]


def query(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(sql).fetchall()


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def article(report, study):
    articles = re.findall("<article.*?</article>", report.read_text("utf-8"), re.DOTALL)
    return next(found for found in articles if words(found).startswith(f"{study} "))


def rows(markup, css_class):
    """The cells' text, row by row, of the first table in or of that class."""
    table = re.search(f'class="(card )?{css_class}".*?</table>', markup, re.DOTALL)[0]
    return [
        [words(cell) for cell in re.findall("<td.*?</td>", row, re.DOTALL)]
        for row in re.findall("<tr.*?</tr>", table, re.DOTALL)[1:]
    ]


@pytest.fixture(scope="module")
def report(examples, tmp_path_factory):
    output = tmp_path_factory.mktemp("report") / "report.html"
    write_report(examples.database, output)
    return output


@pytest.fixture
def altered(examples, tmp_path):
    """`altered(study, *statements)` is the study's report after these changes to the tables."""

    def write(study, *statements):
        database = tmp_path / "churn.duckdb"
        shutil.copy(examples.database, database)
        with duckdb.connect(database) as connection:
            connection.execute("set variable hostile = ?", [HOSTILE + "W" * 5000])
            connection.execute(";".join(statements).replace("HOSTILE", "getvariable('hostile')"))
        write_report(database, tmp_path / "report.html", study)
        return tmp_path / "report.html"

    return write


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("There is no chromium on PATH.")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not is_root)


def show(browser, report, width, **options):
    """The page, which has loaded quietly and fits the window."""
    # Without its content security policy, so that the escaping alone has to hold.
    page = browser.new_page(viewport={"width": width, "height": 900}, bypass_csp=True, **options)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.goto(report.as_uri())
    page.wait_for_selector(".picker")
    page.evaluate("document.querySelectorAll('details').forEach(item => item.open = true)")
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
    assert complaints == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    return page


@pytest.mark.parametrize("study", ["saas", "telco", "telecom", "wow"])
def test_the_brief_matches_the_tables(examples, report, study):
    (facts,) = examples.table("studies", study).itertuples()
    text = words(article(report, study).partition('class="card calls"')[0])
    assert text.startswith(f"{study} Simulated data")
    assert facts.churn_definition in text
    tenth = examples.table(
        "lift", study, f"model = '{facts.champion}' and split = 'test'"
    ).churn_rate[0]
    period = facts.churn_period.replace("unknown", "in the period that the data covers")
    assert f"Of the riskiest tenth, {tenth:.0%} left {period}" in text
    if len(months := examples.table("churn_by_period", study, "status = 'complete'")):
        last, scores = (
            months.iloc[-1],
            examples.table("customer_scores", study, "status = 'active'"),
        )
        assert (
            f"Churn in {last.period:%B %Y} {last.churn_rate:.1%} {last.churned} of {last.customers_start:,}"
            in text
        )
        assert f"Expected to leave {scores.churn_probability.sum():.0f} of" in text
    else:
        assert f"Churn rate {facts.churn_rate:.1%}" in text
        # Those who are labelled as staying are no forecast.
        assert "Expected" not in text
    assert not re.search(r"\b[a-z]+_[a-z]+|AUC|cutoff rows", text)


def test_lists_match_the_tables(examples, report):
    telco, calls = article(report, "telco"), examples.table("call_list", "telco", "call_rank <= 10")
    assert [(row[1], row[2], row[4]) for row in rows(telco, "calls")] == [
        (
            call.customer_id,
            f"{call.churn_probability:.1%}",
            " ".join(filter(None, [call.reason_1, call.reason_2, call.reason_3])),
        )
        for call in calls.itertuples()
    ]
    (largest,) = examples.table("segment_risk", "telco", "segment = 'month-to-month'").itertuples()
    assert rows(telco, "segments")[0][:3] == [
        "Contract is Month-to-month",
        f"{largest.customers:,}",
        f"{largest.churn_rate:.1%}",
    ]
    models = query(examples.database, "select log_loss_mean from leaderboard where study = 'telco'")
    assert [row[3] for row in rows(telco, "leaderboard")] == [f"{loss:.3f}" for (loss,) in models]


def test_a_months_cause_and_a_campaigns_result_are_on_the_first_screen(altered):
    report = altered(
        "saas",
        """insert into churn_changes by name
        select
            'saas' as study, max(period) as period, 1 as rank, 'Plan is Pro' as segment, 'rate' as cause,
            41 as excess_churned, 600 as customers_start, 60 as churned, 19 as expected_churned,
            0.05 as month_churn_rate, 0.02 as recent_churn_rate, 45 as month_excess_churned
        from churn_by_period where study = 'saas' and status = 'complete'""",
        """insert into campaign_results by name
        select
            'saas' as study, 'spring' as campaign, 'offer' as arm, 'closed' as status, 500 as treated, 125 as control,
            0.22 as treated_churn_rate, 0.3 as control_churn_rate, 0.08 as effect, 0.01 as effect_low,
            0.17 as effect_high, 40 as customers_saved, 9000 as profit, 'lowered churn' as verdict""",
    )
    brief, _, rest = map(words, article(report, "saas").partition('class="card calls"'))
    assert (
        "Why churn rose Plan is Pro: 60 of 600 left, where the recent rate would give 19." in brief
    )
    assert "spring: lowered churn" in brief
    assert (
        "40 customers saved, or between 5 and 85 at 95% confidence, for a profit of 9,000" in rest
    )


@pytest.mark.parametrize("split", ["test", "validation"])
def test_confusion_matrix_counts_the_test_rows_or_else_the_validation_rows(
    examples, report, altered, split
):
    if split == "validation":
        tables = ["calibration", "confusion_matrix", "lift", "threshold_metrics"]
        report = altered("telco", *(f"delete from {name} where split = 'test'" for name in tables))
    counts = query(
        examples.database,
        f"""
        select count(*) from predictions inner join studies using (study)
        where study = 'telco' and model = champion and split = '{split}'
        group by churned, churn_probability >= threshold
        order by churned desc, churn_probability >= threshold desc
        """,
    )
    telco = article(report, "telco")
    shown = [cell.split()[0] for row in rows(telco, "confusion") for cell in row]
    assert shown == [f"{count:,}" for (count,) in counts]
    assert f"The champion on {sum(count for (count,) in counts):,} {split} rows" in words(telco)


def test_only_complete_months_have_a_point(examples, report):
    [(complete, months)] = query(
        examples.database,
        """select count(*) filter (status = 'complete'), count(*)
        from churn_by_period where study = 'wow'""",
    )
    chart = re.search("Monthly churn rate.*?</figure>", article(report, "wow"), re.DOTALL)[0]
    assert len(re.findall("<use [^>]*fill: var\\(--red", chart)) == complete < months
    assert "Incomplete month" in chart


def test_profit_says_that_its_period_is_unknown(altered):
    report = altered(
        "saas",
        "update studies set label_period_days = null",
    )
    assert re.search(
        r"gain would have earned [\d.,]+ .*The period is unknown", words(article(report, "saas"))
    )


def test_a_study_without_a_model_says_why_first(altered):
    report = altered(
        "telco",
        *(f"delete from {table}" for table in MODEL_TABLES),
        "update studies set champion = null, threshold = null, data_origin = 'mine.csv'",
        "update feature_importance set model_importance = null",
        "insert into model_checks values ('telco', 'leaks', 'warn', 'A leak.')",
        "insert into model_checks values ('telco', 'model_trained', 'fail', 'Too few churners.')",
    )
    text = words(article(report, "telco"))
    assert text.index("No. Too few churners.") < text.index("Segments with") < text.index("Warning")
    assert not re.search("Whom to call|Expected|ROC|scores go by|imulated|None", text)


def test_a_study_without_outcomes_has_no_rate(altered):
    empty = [*MODEL_TABLES, "segment_risk", "feature_importance", "survival_curves"]
    report = altered(
        "wow",
        *(f"delete from {table}" for table in [*empty, "cohort_retention"]),
        "update studies set champion = null, churn_rate = null, labelled_rows = 0",
        "insert into model_checks values ('wow', 'model_trained', 'fail', 'No outcome.')",
        "update churn_by_period set status = 'warm_up', churn_rate = null",
    )
    assert "Churn rate \N{EN DASH} No outcome is known yet." in words(article(report, "wow"))
    assert "<svg" not in article(report, "wow")


def test_large_tables_give_a_small_file(altered):
    copies = {
        "call_list": "call_rank + 10000 * n as call_rank",
        "data_issues": "source_name || n as source_name",
        "feature_importance": "feature || n as feature",
        "segment_risk": "feature || n as feature",
        "survival_curves": "duration + n / 60 as duration",
    }
    report = altered(
        "telco",
        *(
            f"""insert into {table} select {table}.* replace ({change})
            from {table}, range(1, 60) as copies (n) where study = 'telco'"""
            for table, change in copies.items()
        ),
    )
    assert report.stat().st_size < 3_000_000


def test_the_same_tables_give_the_same_file(examples, report, tmp_path):
    write_report(examples.database, tmp_path / "saas.html", "saas")
    assert article(tmp_path / "saas.html", "saas") == article(report, "saas")
    assert (tmp_path / "saas.html").read_text("utf-8").count("<article") == 1


def test_errors_name_the_cause_and_keep_the_last_report(examples, tmp_path):
    output, other, notes = tmp_path / "report.html", tmp_path / "other.duckdb", tmp_path / "notes"
    output.write_text("the last report")
    notes.write_text("not a database")
    duckdb.connect(other).close()
    for arguments, message in [
        ((tmp_path / "missing.duckdb", output), "no database at .*missing.duckdb.*dbt build"),
        ((examples.database, output, "telko"), "no study 'telko'.*saas, telco, telecom, wow"),
        ((other, output), "Cannot read .*other.duckdb"),
        ((notes, output), "Cannot read .*notes"),
        ((other, other), "needs to end in .html"),
        ((examples.database, tmp_path / "absent" / "report.html", "telco"), "Cannot write"),
    ]:
        with pytest.raises(ChurnmartError, match=message):
            write_report(*arguments)
    assert output.read_text() == "the last report"
    assert set(tmp_path.iterdir()) == {output, other, notes}


@pytest.mark.parametrize("width", [390, 1280])
def test_a_browser_draws_every_chart(browser, report, width):
    page = show(browser, report, width)
    assert set(page.locator("#study-1 h4").all_inner_texts()) >= {
        "Monthly churn rate",
        "Revenue movements",
        "Monthly recurring revenue",
        "Never left",
        "Paying, by month since signup",
        "ROC curve",
        "Precision and recall",
        "Calibration",
        "Lift",
        "Profit of the offer",
        "Confusion matrix",
    }
    # Grid lines and ticks are grey: only data is blue or red.
    charts = page.locator(".plot svg").evaluate_all("""charts => charts.map(chart => ({
        width: chart.getBoundingClientRect().width,
        marks: [...chart.querySelectorAll('path, use')].filter(
            mark => /--(blue|red)/.test(mark.getAttribute('style')) && mark.getBBox().height
        ).length,
    }))""")
    assert len(charts) > 20
    assert all(chart["width"] > 280 and chart["marks"] for chart in charts)


CUT_OFF = """selector => [...document.querySelectorAll(selector)].filter(cell => {
    const box = cell.getBoundingClientRect(), frame = cell.closest('.card').getBoundingClientRect();
    return box.width && (box.right > frame.right + 1 || cell.scrollWidth > cell.clientWidth + 1);
}).map(cell => cell.innerText)"""


def test_no_figure_is_cut_off_on_a_phone_and_the_dark_theme_is_dark(browser, report):
    page = show(browser, report, 390, color_scheme="dark")
    assert page.evaluate(CUT_OFF, "td, th, dd") == []
    ink, paper = page.locator(".card").first.evaluate(
        "card => ['color', 'backgroundColor'].map(name => getComputedStyle(card)[name])"
    )
    assert int(re.findall(r"\d+", paper)[0]) < 60 < 200 < int(re.findall(r"\d+", ink)[0])


def test_a_chart_shows_its_values_under_the_pointer(browser, report, examples):
    last = examples.table("mrr_movements", "saas", "status = 'complete'").iloc[-1]
    chart = show(browser, report, 1280).locator("figure", has_text="Monthly recurring revenue")
    chart.locator(".tips span", has_text=f"{last.period:%b %Y}").hover()
    assert chart.locator(".tips bdi:visible").all_inner_texts() == [
        f"{last.period:%b %Y}: MRR {last.mrr_end:,.0f}"
    ]


def test_a_manager_narrows_searches_sorts_and_downloads_the_list(browser, report, examples):
    calls = show(browser, report, 1280).locator("#calls-2")
    calls.locator(".picker").select_option(label="Contract")
    calls.locator(".filter select").select_option("One year")
    calls.locator(".picker").select_option(label="tenure")
    calls.locator(".filter input").first.fill("30")
    calls.locator(".dt-search input").fill("mailed")
    expected = examples.query("""
        from call_list inner join telco_features using (customer_id)
        where study = 'telco' and call_rank <= 5000 and contract = 'one year' and tenure >= 30
            and payment_method like 'mailed%'
        order by churn_probability
    """)
    expect(calls.locator(".dt-info")).to_contain_text(f"of {len(expected)} ")
    calls.locator("th", has_text="Chance of churn").click()
    expect(calls.locator("td.kept").first).to_have_text(expected.customer_id[0])
    with calls.page.expect_download() as download:
        calls.get_by_text("Download these rows").click()
    saved = pd.read_csv(download.value.path())
    assert set(saved.Customer) == set(expected.customer_id)
    assert saved["Chance of churn"].is_monotonic_increasing
    assert set(saved.Contract) == {"One year"}


def test_customers_text_stays_text_and_a_wide_list_is_whole_on_paper(browser, altered):
    kept = "".join(
        f"'customer{number}@a-long-company-name.example' as kept_{number}, " for number in range(7)
    )
    report = altered(
        "telco",
        "update studies set churn_definition = HOSTILE, data_origin = HOSTILE",
        "update model_checks set message = HOSTILE, status = 'warn'",
        "update column_roles set label = HOSTILE, reason = HOSTILE",
        "update feature_importance set label = HOSTILE",
        "update segment_risk set label = HOSTILE",
        "update risk_rules set rule = HOSTILE",
        "update telco_features set contract = HOSTILE",
        "update survival_curves set segment = HOSTILE || segment, unit = HOSTILE",
        "update leaderboard set model = HOSTILE",
        "update data_issues set source_name = HOSTILE, issue = HOSTILE, example = HOSTILE",
        "insert into churn_reasons values ('telco', 'contract', HOSTILE, 12, 0.25)",
        f"""create or replace table call_list as
        select
            study, call_rank, customer_id, HOSTILE as gender, '=1+1' as note, {kept} null::varchar as of_another_study,
            * exclude (study, call_rank, customer_id) replace (HOSTILE as reason_1)
        from call_list where call_rank <= 10""",
    )
    for width in [390, 1280]:
        page = show(browser, report, width)
        for _ in range(page.locator(".picker option").count() - 1):
            page.locator(".picker").select_option(index=1)
        assert page.evaluate("window.hit") is None
        assert page.locator("img, [onerror]").count() == 0
    for selector in [
        ".definition",
        ".alert",
        ".segments td",
        ".drivers td",
        ".stated td",
        ".rules td",
        "td.why",
        ".issues td",
    ]:
        assert HOSTILE in page.locator(selector).first.inner_text(), selector
    assert HOSTILE[:30] in page.locator(".lifecycle figure:last-child li").first.inner_text()
    assert "of_another_study" not in page.content()
    with page.expect_download() as download:
        page.get_by_text("Download these rows").click()
    assert set(pd.read_csv(download.value.path()).note) == {"'=1+1"}

    # The width of A4 within its margins.
    page.set_viewport_size({"width": 718, "height": 900})
    page.emulate_media(media="print")
    assert page.evaluate(CUT_OFF, ".grid td") == []
    assert page.locator(".grid td:visible", has_text="customer6@").count() == 10


def test_the_export_is_narrowed_and_a_workbook_keeps_text_as_text(examples, tmp_path):
    flags = [
        "--database",
        examples.database,
        "--study",
        "telecom",
        "--limit",
        5,
        "-o",
        tmp_path / "calls.xlsx",
    ]
    churnmart(
        "export",
        *flags,
        "--segment",
        "Int'l Plan=Yes",
        "--segment",
        "state=KS",
        "--segment",
        "state=OH",
    )
    expected = examples.query("""
        from call_list inner join telecom_features using (customer_id)
        where intl_plan = 'yes' and state in ('ks', 'oh') order by call_rank limit 5
    """)
    ids = [row[2] for row in load_workbook(tmp_path / "calls.xlsx").active.iter_rows(min_row=2)]
    assert (
        [(cell.value, cell.data_type) for cell in ids]
        == [(key, "s") for key in expected.customer_id]
        != []
    )


def test_the_dashboard_names_only_published_columns(examples, tmp_path):
    churnmart("dashboard", "--database", examples.database, "-o", tmp_path / "dashboard.zip")
    with ZipFile(tmp_path / "dashboard.zip") as archive:
        charts = {
            Path(name).stem: json.loads(archive.read(name))["params"]
            for name in archive.namelist()
            if "/charts/" in name
        }
    assert len(charts) == 7
    for table, params in charts.items():
        names = params.get("all_columns") or [
            params["x_axis"],
            params["metrics"][0]["column"]["column_name"],
        ]
        assert set(names) <= set(examples.query(f"from {table} limit 0"))
