"""What people read: one self-contained HTML file, and the call list for a spreadsheet."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from churnmart.errors import ChurnmartError
from churnmart.report import call_list, narrowing, superset
from churnmart.report.files import drafted, opened, study_names
from churnmart.report.queries.tables import Tables

__all__ = ["write_call_list", "write_dashboard", "write_report"]


def write_report(database: Path, output: Path, study: str | None = None) -> None:
    """Reports on one study of a published database, or on all of them."""
    # Charts take a second to import, which the call list should not pay.
    from churnmart.report import page

    if output.suffix.lower() not in (".html", ".htm"):
        raise ChurnmartError(f"The report is a web page, so {output} needs to end in .html.")
    with opened(database) as connection, drafted(output) as draft:
        studies = [Tables(connection, name) for name in study_names(connection, study)]
        html = page.render(studies, datetime.fromtimestamp(database.stat().st_mtime))
        draft.write_text(html, encoding="utf-8")


def write_dashboard(database: Path, output: Path) -> None:
    if output.suffix.lower() != ".zip":
        raise ChurnmartError(f"Superset imports an archive, so {output} needs to end in .zip.")
    with opened(database) as connection, drafted(output) as draft:
        superset.write(connection, database.resolve(), draft)


def write_call_list(
    database: Path,
    output: Path,
    study: str | None = None,
    segments: Sequence[str] = (),
    limit: int | None = None,
) -> list[str]:
    """Returns what was left out, and why. Where no study has a list, nothing is written."""
    with opened(database) as connection:
        names = study_names(connection, study)
        failures = call_list.failures(connection, names)
        if len(failures) == len(names):
            raise ChurnmartError(" ".join(failures.values()))
        write, notes, lists = call_list.writer_for(output), list(failures.values()), []
        for name in (name for name in names if name not in failures):
            rows = narrowing.listed(connection, name, segments)
            if busy := len(
                connection.sql(
                    f"from ({rows}) semi join busy using (study, customer_id)"
                ).fetchall()
            ):
                notes.append(
                    f"Study {name}: {busy:,} customers are in a running campaign, and were left out."
                )
            lists.append(
                f"(from ({rows}) anti join busy using (study, customer_id) order by call_rank limit {limit or 'all'})"
            )
        connection.execute(f"from ({' union all '.join(lists)}) order by study, call_rank")
        with drafted(output) as draft:
            write(connection, draft)
    return notes
