"""What a file may be, at most. Past a limit it is refused before it is read."""

MAX_COLUMNS = 2000
MAX_LINE_BYTES = 2_000_000
MAX_NESTING = 10
MAX_TITLE_ROWS = 50
