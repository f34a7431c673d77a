"""A plan, as `init` prints it."""

import textwrap

from churnmart.init.plan import Plan

KINDS = {
    "row_id": "id",
    "ignore": "excluded",
    "timestamp": "time",
    "lapsed": "label",
    "payment": "status",
}
MAX_HEADER_WIDTH = 32


def describe(plan: Plan) -> str:
    parts = []
    for name, fields in plan.fields.items():
        rows = [("column", "name", "read as", "")]
        for field in fields:
            header = "(row number)" if field.header is None else field.header
            # A header may hold control characters, which a terminal would obey.
            header = "".join(c if c.isprintable() else "?" for c in header)[:MAX_HEADER_WIDTH]
            rows.append((header, field.name, KINDS.get(field.macro, field.macro), field.details))
        parts.append(_table(name.capitalize(), rows))
        if name in plan.stagings and (
            moves := [step for step in plan.stagings[name].steps if step.rows]
        ):
            rows = [("rows", "their money", "becomes", "")]
            rows += [
                (f"{step.rows:,}", _money(step.money[0]), _money(step.money[1]), step.why)
                for step in moves
            ]
            parts.append(
                _table(f"What the rows mean, step by step in stg_{plan.study}__{name}.sql", rows)
            )
    return "\n\n".join(parts + [textwrap.fill(note, 100) for note in plan.notes])


def _table(title: str, rows: list[tuple[str, str, str, str]]) -> str:
    widths = [max(len(row[place]) for row in rows) for place in range(3)] + [0]
    lines = ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows]
    return f"{title}\n" + textwrap.indent("\n".join(lines), "  ")


def _money(amount: float | None) -> str:
    return "" if amount is None else f"{amount:,.2f}"
