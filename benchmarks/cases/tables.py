"""Customer tables: risk tables beside pandas, and `init` and `predict` beside DuckDB's parse."""

from collections.abc import Iterator

from cases import simulated
from cases.measuring import (
    REPEATS,
    Comparison,
    Timing,
    bare_parse,
    check_same,
    fresh,
    nodes,
    peer,
    whole,
)
from harness import BIN, churnmart_init, dbt_build, peer_python, run

RISKS = """
    from main_churnmart.segment_risk
    inner join main_churnmart.feature_statistics using (study, feature)
    inner join main_churnmart.column_roles using (study, feature)
"""
LOADING = ("input_files", "table_features", "table_columns")


def risk(scale: float) -> Iterator[Comparison]:
    file, folder = simulated.customers(int(5_000_000 * scale)), fresh("table")
    churnmart_init(folder, "--customers", file)
    build = dbt_build(folder, "--select", "+segment_risk", "+feature_statistics")
    pandas = peer("risk", "pandas", file=file)
    # The tools cut numbers into bins in their own ways, so numbers compare by their correlation.
    categories = f"select * exclude (correlation) {pandas.values} where segment is not null"
    check_same(
        folder, f"{RISKS} where role = 'categorical'", categories, ["source_name", "segment"]
    )
    numbers = "select distinct source_name, correlation {} where correlation is not null"
    check_same(folder, numbers.format(RISKS), numbers.format(pandas.values), ["source_name"])
    yield nodes("risk tables", build), pandas.from_file()
    yield whole("risk tables", build), pandas.from_file()
    yield nodes("risk tables, once loaded", build, without=LOADING), pandas.from_loaded()


def commands(scale: float) -> Iterator[Comparison]:
    """A parse comes before each run, since it is short and a machine's speed drifts."""
    rows = int(1_000_000 * scale)
    file, folder = simulated.customers(rows), fresh("commands")
    churnmart_init(folder, "--customers", simulated.customers(7000))
    dbt_build(folder)
    for name, command in {
        "init": lambda: churnmart_init(fresh("table"), "--customers", file),
        "predict": lambda: run([BIN / "churnmart", "predict", file], cwd=folder),
    }.items():
        pairs = [(bare_parse(file), command()) for _ in range(REPEATS)]
        parse, used = sorted(pairs, key=lambda pair: pair[1].seconds / pair[0].seconds)[
            REPEATS // 2
        ]
        yield Timing(f"`{name}`, {rows:,} customers", used.seconds, used.peak_mib), parse


def awkward_inits(_: float) -> Iterator[Comparison]:
    first_release = peer_python("first_release").with_name("churnmart")
    for name, flags in {
        "2,000 columns by 500 rows": ["--customers", simulated.wide_table(500, 2000)],
        "3,000 small files": ["--events", simulated.small_files(3000) / "*.csv"],
    }.items():
        ours = churnmart_init(fresh("table"), *flags)
        theirs = run([first_release, "init", fresh("table"), *flags])
        yield (
            Timing(f"`init`, {name}", ours.seconds, ours.peak_mib),
            Timing("0.1.0", theirs.seconds, theirs.peak_mib),
        )
        yield Timing("its CPU time", ours.cpu_seconds), Timing("0.1.0", theirs.cpu_seconds)
