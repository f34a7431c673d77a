"""What an earlier format version stored, as today's code reads it. The files stay as they are."""

from duckdb import DuckDBPyRelation

# Version 1 took 17.0 and 17 for two customers.
WHOLE_ID = r"regexp_replace({}, '^(-?\d+)[.,]0+$', '\1')"


def history(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    mended = f"if(format_version = 1, {WHOLE_ID.format('customer_id')}, customer_id)"
    return rows.select(f"* replace ({mended} as customer_id)")


def fits(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    if rows.max("format_version").fetchall() == [(1,)]:
        # Its profile has no cutoffs, so all of its rows stand for the last one.
        rows = rows.select(f"""* replace (
            [struct_update(p, customer_id := {WHOLE_ID.format("p.customer_id")}) for p in predictions] as predictions,
            [struct_insert(p, last_rows := p.labelled_rows, earlier_rows := 0) for p in profile] as profile
        )""")
    return rows.select("* exclude (format_version)")


def facts(history: DuckDBPyRelation) -> str:
    """Version 1 kept no facts of an export. Each study's last scoring tells some."""
    return f"""
        select
            study, data_origin, count(*) as customers, count(risk_rank) as active_customers,
            count(churned) as labelled_rows, count(*) filter (churned) as churned_rows, max(as_of) as as_of,
            'unjudged' as model
        from (from ({history.sql_query()}) qualify scored_at = max(scored_at) over (partition by study))
        group by study, data_origin
    """
