"""A starter dashboard for Apache Superset, in the archive that it imports."""

import json
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZipFile

from duckdb import DuckDBPyConnection

# A title, its table, and either the column to draw by month with its format, or the columns to list and their order.
LINES = [
    ("Monthly churn rate", "churn_by_period", "churn_rate", ".1%"),
    ("Monthly recurring revenue", "mrr_movements", "mrr_end", ",.0f"),
]
LISTS = [
    ("Why churn moved", "churn_changes", "period segment cause excess_churned churned", ("period", False)),
    ("Who leaves", "risk_rules", "rank rule customers churn_rate churn_period", ("rank", True)),
    ("Forecast", "forecast_totals", "days expected_revenue revenue_low revenue_high expected_leavers", ("days", True)),
    ("Campaigns", "campaign_results", "campaign arm status effect customers_saved profit verdict", ("campaign", True)),
    ("Whom to call", "call_list", "call_rank customer_id churn_probability value_at_risk reason_1 reason_2 in_campaign",
        ("call_rank", True)),
]  # fmt: skip
FORMATS = {"churn_rate": ".1%", "churn_probability": ".1%", "effect": ".1%"}
Part = dict[str, Any]


def write(connection: DuckDBPyConnection, database: Path, output: Path) -> None:
    """Ids follow from the database's path, so that a second import replaces the first."""

    def part(folder: str, name: str, **fields: Any) -> str:
        key = str(uuid5(NAMESPACE_URL, f"{database.as_uri()}#{folder}/{name}"))
        # JSON is YAML.
        archive.writestr(
            f"churnmart/{folder}/{name}.yaml",
            json.dumps({"uuid": key, "version": "1.0.0", **fields}),
        )
        return key

    with ZipFile(output, "w") as archive:
        archive.writestr("churnmart/metadata.yaml", "version: 1.0.0\ntype: Dashboard\n")
        read_only = {"engine_params": {"connect_args": {"read_only": True}}}
        title = f"Churn: {database.parent.name}"
        source = part(
            "databases",
            "churn",
            database_name=title,
            sqlalchemy_uri=f"duckdb:///{database}",
            extra=read_only,
            cache_timeout=-1,
        )
        charts = [_line(*line) for line in LINES] + [_list(*listed) for listed in LISTS]
        datasets = {
            table: part(
                "datasets",
                table,
                table_name=table,
                schema="main",
                database_uuid=source,
                columns=_columns(connection, table),
            )
            for table in ["studies", *(table for _, table, _ in charts)]
        }
        places = {
            name: part(
                "charts",
                table,
                slice_name=name,
                viz_type=params["viz_type"],
                params=params,
                dataset_uuid=datasets[table],
            )
            for name, table, params in charts
        }
        part(
            "dashboards",
            "churn",
            dashboard_title=title,
            position=_layout(places),
            metadata=_study_filter(datasets["studies"]),
        )


def _columns(connection: DuckDBPyConnection, table: str) -> list[Part]:
    query = "select column_name, data_type, comment from duckdb_columns() where table_name = ? order by column_index"
    return [
        {
            "column_name": name,
            "type": kind,
            "description": comment,
            "is_dttm": kind in ("DATE", "TIMESTAMP"),
        }
        for name, kind, comment in connection.execute(query, [table]).fetchall()
    ]


def _line(name: str, table: str, column: str, number_format: str) -> tuple[str, str, Part]:
    metric = {
        "expressionType": "SIMPLE",
        "column": {"column_name": column},
        "aggregate": "MAX",
        "label": name,
    }
    complete = {
        "expressionType": "SIMPLE",
        "clause": "WHERE",
        "subject": "status",
        "operator": "==",
        "comparator": "complete",
    }
    params = {
        "x_axis": "period",
        "metrics": [metric],
        "groupby": ["study"],
        "adhoc_filters": [complete],
    }
    return (
        name,
        table,
        params | {"viz_type": "echarts_timeseries_line", "y_axis_format": number_format},
    )


def _list(name: str, table: str, names: str, order: tuple[str, bool]) -> tuple[str, str, Part]:
    formats = {column: {"d3NumberFormat": FORMATS.get(column, ",.0f")} for column in names.split()}
    params = {
        "all_columns": names.split(),
        "order_by_cols": [json.dumps(order)],
        "column_config": formats,
    }
    return (
        name,
        table,
        params
        | {
            "viz_type": "table",
            "query_mode": "raw",
            "row_limit": 1000,
            "show_cell_bars": False,
            "allow_render_html": False,
        },
    )


def _layout(charts: dict[str, str]) -> Part:
    """Two charts a row, and a last one across it."""
    layout: Part = {"DASHBOARD_VERSION_KEY": "v2"}

    def add(kind: str, key: str, children: list[str], **meta: Any) -> str:
        layout[key] = {"type": kind, "id": key, "children": children, "meta": meta}
        return key

    rows = []
    for first in range(0, len(charts), 2):
        pair = list(enumerate(charts.items(), 1))[first : first + 2]
        cells = [
            add(
                "CHART",
                f"CHART-{place}",
                [],
                chartId=place,
                sliceName=name,
                uuid=key,
                width=12 // len(pair),
                height=45,
            )
            for place, (name, key) in pair
        ]
        rows.append(add("ROW", f"ROW-{first}", cells, background="BACKGROUND_TRANSPARENT"))
    add("ROOT", "ROOT_ID", [add("GRID", "GRID_ID", rows)])
    return layout


def _study_filter(dataset: str) -> Part:
    one_study = {
        "id": "NATIVE_FILTER-study",
        "name": "Study",
        "type": "NATIVE_FILTER",
        "filterType": "filter_select",
        "targets": [{"datasetUuid": dataset, "column": {"name": "study"}}],
        "controlValues": {
            "multiSelect": False,
            "defaultToFirstItem": True,
            "enableEmptyFilter": True,
        },
        "defaultDataMask": {"filterState": {}, "extraFormData": {}},
        "requiredFirst": True,
        "cascadeParentIds": [],
        "scope": {"rootPath": ["ROOT_ID"], "excluded": []},
    }
    return {"native_filter_configuration": [one_study]}
