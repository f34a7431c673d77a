"""Copies the finished tables to churn.duckdb and to Parquet. No reader sees half a file."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType
from filelock import FileLock

from churnmart.common.sql import identifier, literal
from churnmart.errors import ChurnmartError
from churnmart.storage.state import move_into_place

DATABASE = "churn.duckdb"
PARQUET = "churn_parquet"
# Looking for repeats among scores and ids would take a third of the time.
PARQUET_OPTIONS = "write_bloom_filter false, dictionary_size_limit 4000"
PLAIN_TYPES = "boolean tinyint smallint integer bigint float double decimal date timestamp varchar"


@contextmanager
def draft(
    session: DuckDBPyConnection, publication: DuckDBPyRelation, folder: Path
) -> Iterator[Path]:
    """Writes everything aside, and puts it in place when the block ends without an error."""
    target, scratch = folder / DATABASE, folder / f"{DATABASE}.draft"
    # A profile of the user's own may give two builds a warehouse each, and so no lock in common.
    with FileLock(folder / "state" / "publishing.lock"):
        # A killed build may have left one.
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            (scratch / PARQUET).mkdir(parents=True)
            _write(session, publication, scratch)
            yield target
            _move(scratch, folder)
        except (OSError, duckdb.IOException, duckdb.TransactionException) as error:
            raise ChurnmartError(f"Publishing failed, and {target} is as it was: {error}") from None
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _write(session: DuckDBPyConnection, publication: DuckDBPyRelation, scratch: Path) -> None:
    tables = publication.fetchall()
    with session.cursor() as writer:
        # The oldest storage format is the one that BI tools' drivers can open.
        writer.execute(f"attach {literal(scratch / DATABASE)} as draft (storage_version 'v1.0.0')")
        writer.execute("begin")
        for table in tables:
            _copy(writer, scratch, *table)
        # Detaching would checkpoint too, but would keep quiet about a full disk.
        writer.execute("commit; checkpoint draft; detach draft")


def _copy(
    writer: DuckDBPyConnection,
    scratch: Path,
    name: str,
    relation: str,
    description: str,
    comments: dict[str, str],
    default_comment: str,
) -> None:
    table, source = f"draft.main.{identifier(name)}", writer.sql(f"from {relation}")
    columns = map(_plain, source.columns, source.types, strict=True)
    rows = f"select {', '.join(columns)} from {relation}"
    statements = [
        f"create table {table} as {rows} limit 0",
        f"comment on table {table} is {literal(description)}",
        *(
            f"comment on column {table}.{identifier(column)} "
            f"is {literal(comments.get(column, default_comment))}"
            for column in source.columns
        ),
        f"insert into {table} {rows}",
        f"copy {table} to {literal(scratch / PARQUET / f'{name}.parquet')} ({PARQUET_OPTIONS})",
    ]
    writer.execute(";".join(statements))


def _plain(column: str, kind: DuckDBPyType) -> str:
    """The column in a type that every driver knows. A user's feature may be of any."""
    name = identifier(column)
    if kind.id in PLAIN_TYPES.split() and str(kind) != "JSON":
        return name
    plain = (
        "bigint"
        if "int" in kind.id and kind.id != "interval"
        else "timestamp"
        if "timestamp" in kind.id
        else "varchar"
    )
    return f"cast({name} as {plain}) as {name}"


def _move(scratch: Path, folder: Path) -> None:
    (folder / PARQUET).mkdir(exist_ok=True)
    names = {path.name for path in (scratch / PARQUET).iterdir()}
    for name in sorted(names):
        move_into_place(scratch / PARQUET / name, folder / PARQUET / name)
    for path in (folder / PARQUET).glob("*_features.parquet"):
        if path.name not in names:
            path.unlink()
    try:
        # A client's leftover log would be replayed into the new file.
        (folder / f"{DATABASE}.wal").unlink(missing_ok=True)
        move_into_place(scratch / DATABASE, folder / DATABASE)
    except PermissionError:
        raise ChurnmartError(
            f"{folder / DATABASE} cannot be replaced: on Windows, not while a program has it open. "
            f"The new tables are in {PARQUET}. Point that program there, or close it and build again."
        ) from None


def summary(database: DuckDBPyConnection) -> list[str]:
    """What a build found, study by study, with its latest campaign and every check that did not pass."""
    lines = []
    for study, origin, as_of, customers, rate, champion, auc, notes in database.sql("""
        select
            study, data_origin, as_of, customers, churn_rate, champion, test_roc_auc,
            list_concat((
                select list(printf('campaign %s, %s: ', campaign, arm) || case
                    when verdict is not null then printf(
                        '%s. %.1f%% churned with it, and %.1f%% without.',
                        verdict, 100 * treated_churn_rate, 100 * control_churn_rate
                    )
                    when status = 'running' and closes_on is not null
                        then 'running until the data covers ' || closes_on - 1 || '.'
                    else status || ', with no verdict.'
                end order by campaign, arm)
                from (from campaign_results qualify rank() over (partition by study order by as_of desc) = 1) as latest
                where latest.study = studies.study
            ), (
                select list(status || ': ' || message order by status, check_name)
                from model_checks where model_checks.study = studies.study and status != 'ok'
            ), (
                select list(printf('note: %s: %s (%,d)', source_name, issue, row_count) order by source_name, issue)
                from data_issues where data_issues.study = studies.study and issue != 'blank'
            ))
        from studies order by study
    """).fetchall():
        figures = [
            *([f"as of {as_of}"] if as_of else []),
            f"{customers:,} customers",
            "no outcome known yet" if rate is None else f"churn rate {rate:.1%}",
            f"champion {champion}" if champion else "no model",
            *([] if auc is None else [f"test AUC {auc:.3f}"]),
        ]
        lines.append(f"{study} ({origin}): {', '.join(figures)}")
        lines += [f"    {note}" for note in notes or []]
    return lines
