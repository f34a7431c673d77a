"""A broken next export stops the build, and growth or a bad month does not. Each is a study of one project."""

import re

import numpy as np
import pandas as pd
import pytest

from independent import DAY
from samples import customers, events, subscriptions
from support import QUICK, Project

pytestmark = pytest.mark.xdist_group("next_export")

TABLE, LOG, LIST = customers(1200), events(700), subscriptions(1200)
CUT, RANDOM = pd.Timestamp("2023-11-20"), np.random.default_rng(0)
NUMBER, IS_NEW = LOG.customer.str[1:].astype(int), LOG["at"] >= CUT
DECEMBER = pd.Timestamp("2024-12-01")
NOVEMBER = LIST[LIST.start < DECEMBER].assign(end=lambda rows: rows.end.where(rows.end < DECEMBER))
FIRST = {
    "--customers": (TABLE, []),
    "--events": (LOG[~IS_NEW], ["--horizon-days", 30, "--amount", "price"]),
    "--subscriptions": (NOVEMBER, []),
}


def ending(share, days):
    leaves = LIST.end.isna() & (LIST.start < DECEMBER) & (LIST.index % 10 < 10 * share)
    return LIST.assign(end=LIST.end.mask(leaves, DECEMBER + (9 + LIST.index % days) * DAY))


BROKEN = {
    "short": ("--customers", TABLE.head(800), "customers fell from 1,200 to 800"),
    "blank": ("--customers", TABLE.assign(age=TABLE.age.where(TABLE.index < 100)), "'age' is blank in 1,105 of 1,200"),
    "zeroed": ("--customers", TABLE.assign(spend=0), "different values, and now has one"),
    "unlabelled": ("--customers", TABLE.assign(churn=TABLE.churn[:300]), "label went from 1,150 to 300"),
    "shuffled": ("--customers", TABLE.assign(churn=RANDOM.permutation(TABLE.churn)), "loses its usable model"),
    "vanished": ("--events", LOG[~IS_NEW | (NUMBER % 3 == 0)], r"6\d% of the customers .* around 2023-11-(19|20|21)"),
    "unpriced": ("--events", LOG.assign(price=LOG.price.mask(IS_NEW)), "'price' is blank in"),
    "older": ("--events", LOG[LOG["at"] < "2023-10-20"], "end went back from 2023-11-.. to 2023-10"),
    "frozen": ("--events", LOG, r"about \d\d days of new data lie past as_of \(2023-11-20\)"),
    "migrated": ("--subscriptions", ending(0.7, 1), "ended on 2024-12-10"),
    "endless": ("--subscriptions", LIST.assign(end=pd.NaT), "'end' is blank in 1,200 of 1,200"),
}  # fmt: skip
SOUND = {
    "grown": ("--customers", pd.concat([TABLE, customers(2400, 1).tail(1200).assign(churn=None)])),
    "pruned": ("--customers", TABLE[TABLE.churn.ne("yes") | (TABLE.index < 400)]),
    "bad_table": ("--customers", TABLE.assign(churn=TABLE.churn.mask(TABLE.index % 3 == 0, "yes"))),
    "longer": ("--events", LOG),
    "bad_log": ("--events", LOG[(NUMBER % 5 > 1) | (LOG["at"] < CUT + NUMBER % 31 * DAY)]),
    "bad_list": ("--subscriptions", ending(0.3, 21)),
}


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("next_export"))
    for study, (kind, *_) in (BROKEN | SOUND).items():
        table, flags = FIRST[kind]
        table.to_csv(project.folder / f"{study}.csv", index=False)
        project.init(study, kind, project.folder / f"{study}.csv", *flags)
        project.configure(
            study, QUICK | {"candidates": QUICK["candidates"] | {"one_column_rule": False}}
        )
        project.configure(study, {} if kind == "--customers" else {"max_cutoffs": 6})
    project.configure("frozen", {"as_of": "2023-11-20"})
    project.dbt()

    def stored():
        return {
            path: path.read_bytes()
            for path in [project.database, *project.folder.glob("state/**/*.parquet")]
        }

    before = stored()
    for study, (_, table, *_) in (BROKEN | SOUND).items():
        table.to_csv(project.folder / f"{study}.csv", index=False)
    refusal = project.dbt(fails=True)
    return project, refusal, stored() == before


@pytest.mark.parametrize("study", BROKEN)
def test_a_broken_export_is_named_with_its_figures(builds, study):
    assert re.search(f"- {study}: .*{BROKEN[study][2]}", builds[1])


@pytest.mark.parametrize("study", SOUND)
def test_growth_and_a_bad_month_pass(builds, study):
    assert f"- {study}:" not in builds[1]


def test_all_stays_as_it_was_until_the_var_that_is_named_accepts_the_change(builds):
    project, refusal, is_unchanged = builds
    assert is_unchanged
    accepted = re.search("--vars '(.*)'", refusal)[1]
    project.dbt("run", "--select", "export_facts+", "--exclude", "published", "--vars", accepted)
    project.dbt("run", "--select", "published")
    assert project.table("studies", "short").customers[0] == 800
