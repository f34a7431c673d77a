"""Copies the finished tables into churn.duckdb, which readers never see half written."""

from pathlib import Path
from tempfile import TemporaryDirectory

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.sql import identifier, literal

DATABASE = "churn.duckdb"


def publish(session: DuckDBPyConnection, publication: DuckDBPyRelation, folder: Path) -> Path:
    tables = publication.fetchall()
    target = folder / DATABASE
    with TemporaryDirectory(prefix=f"{DATABASE}.", dir=folder) as scratch, session.cursor() as writer:
        draft = Path(scratch, DATABASE)
        # The oldest storage format is the one that BI tools' drivers can open.
        writer.execute(f"attach {literal(draft)} as draft (storage_version 'v1.0.0')")
        try:
            writer.execute("begin")
            for table in tables:
                _copy(writer, *table)
            writer.execute("commit")
        finally:
            writer.execute("detach draft")
        # A client's leftover log would be replayed into the new file.
        Path(f"{target}.wal").unlink(missing_ok=True)
        draft.replace(target)
    return target


def _copy(
    writer: DuckDBPyConnection,
    name: str,
    relation: str,
    description: str,
    comments: dict[str, str],
    default_comment: str,
) -> None:
    table = f"draft.main.{identifier(name)}"
    statements = [
        f"create table {table} as from {relation} limit 0",
        f"comment on table {table} is {literal(description)}",
    ]
    for column in writer.sql(f"from {relation}").columns:
        comment = literal(comments.get(column, default_comment))
        statements.append(f"comment on column {table}.{identifier(column)} is {comment}")
    writer.execute(";".join([*statements, f"insert into {table} from {relation}"]))


def summary(database: DuckDBPyConnection) -> list[str]:
    """What a build found, study by study, with every check that did not pass."""
    lines = []
    for study, origin, customers, rate, champion, auc, notes in database.sql("""
        select
            study, data_origin, customers, churn_rate, champion, test_roc_auc,
            (
                select list(status || ': ' || message order by status, check_name)
                from model_checks where model_checks.study = studies.study and status != 'ok'
            ) || (
                select list(printf('note: %s: %s (%,d)', source_name, issue, row_count) order by source_name, issue)
                from data_issues where data_issues.study = studies.study and issue != 'blank'
            )
        from studies order by study
    """).fetchall():
        figures = [
            f"{customers:,} customers",
            "no outcome known yet" if rate is None else f"churn rate {rate:.1%}",
            f"champion {champion}" if champion else "no model",
            *([] if auc is None else [f"test AUC {auc:.3f}"]),
        ]
        lines.append(f"{study} ({origin}): {', '.join(figures)}")
        lines += [f"    {note}" for note in notes or []]
    return lines
