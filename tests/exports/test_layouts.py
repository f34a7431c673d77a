"""One simulated business, exported in many layouts, gives the same monthly tables from each."""

import os

import pytest

import independent
from exports.business import SHAPES, Layout, business, monthly_tables

pytestmark = pytest.mark.xdist_group("layouts")

SEEDS = os.environ.get("CHURNMART_TEST_SEEDS", "0 1").split()
STUDIES = {f"{shape.replace(' ', '_')}_{seed}": (shape, seed) for shape in SHAPES for seed in SEEDS}


def build(project):
    rows = business()
    for study, (shape, seed) in STUDIES.items():
        layout = Layout(shape, seed)
        table, prefix = layout.table(rows), "subscriptions." * (int(seed) % 2)
        flags = [prefix + flag if flag in table else flag for flag in layout.flags]
        table.add_prefix(prefix).to_csv(file := project.folder / f"{study}.csv", index=False)
        project.init(study, "--subscriptions", file, *flags)
    project.dbt("run", "--select", "+mrr_movements", "+churn_by_period")


@pytest.mark.parametrize("study", STUDIES)
def test_the_monthly_tables_are_those_of_the_business(built, study):
    found = built("layouts", build).query(
        f"""
        select period, mrr_end, churn, churned, customers_end
        from main_churnmart.mrr_movements inner join main_churnmart.churn_by_period using (study, period)
        where study = '{study}' and period < '2024-12-01'
        """,
        "warehouse.duckdb",
    )
    independent.assert_same(found.set_index("period"), monthly_tables(business()))
