"""Users' text in a CSV file that a spreadsheet will open."""

import re

# A spreadsheet would run such a cell as a formula. A phone number or a negative id is harmless.
FORMULA = re.compile(r"[=@\t\r]|[-+](?![\d ().-]*$)")


def harmless(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
