"""Customer tables: risk tables beside pandas, and `init` and `predict` beside DuckDB's parse."""

from collections.abc import Iterator

from cases import simulated
from cases.measuring import Comparison, Timing, bare_parse, check_same, fresh, nodes, peer, whole
from harness import BIN, churnmart_init, dbt_build, run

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
    rows = int(1_000_000 * scale)
    file, folder = simulated.customers(rows), fresh("commands")
    parse, used = bare_parse(file), churnmart_init(fresh("table"), "--customers", file)
    yield Timing(f"`init`, {rows:,} customers", used.seconds, used.peak_mib), parse
    churnmart_init(folder, "--customers", simulated.customers(7000))
    dbt_build(folder)
    used = run([BIN / "churnmart", "predict", file], cwd=folder)
    yield Timing(f"`predict`, {rows:,} customers", used.seconds, used.peak_mib), parse


def awkward_inits(_: float) -> Iterator[Comparison]:
    """Beside the start-up alone, which is `init` on a small table."""
    least = churnmart_init(fresh("table"), "--customers", simulated.customers(7000))
    for name, flags in {
        "2,000 columns by 500 rows": ["--customers", simulated.wide_table(500, 2000)],
        "3,000 small files": ["--events", simulated.small_files(3000) / "*.csv"],
    }.items():
        used = churnmart_init(fresh("table"), *flags)
        yield (
            Timing(f"`init`, {name}", used.seconds, used.peak_mib),
            Timing("7,000 customers", least.seconds),
        )
        yield Timing("its CPU time", used.cpu_seconds), Timing("theirs", least.cpu_seconds)
