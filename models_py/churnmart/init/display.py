"""A plan, as `init` prints it."""

import textwrap

from churnmart.init.plan import Plan

KINDS = {"row_id": "id", "ignore": "excluded", "timestamp": "time"}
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
        widths = [max(len(row[place]) for row in rows) for place in range(3)] + [0]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        parts.append(f"{name.capitalize()}\n" + textwrap.indent("\n".join(lines), "  "))
    return "\n\n".join(parts + [textwrap.fill(note, 100) for note in plan.notes])
