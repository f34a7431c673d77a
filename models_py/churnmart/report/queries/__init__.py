"""All that the page says of a study, from the published tables. Every list has a limit, to keep the file small."""

from typing import Any

from churnmart.report.queries import calls, causes, model, timeline
from churnmart.report.queries.tables import Tables


def read(tables: Tables) -> dict[str, Any]:
    (study,) = tables.rows("from studies where study = $study")
    return (
        study
        | calls.read(tables)
        | causes.read(tables)
        | timeline.read(tables)
        | model.read(tables, study)
    )
