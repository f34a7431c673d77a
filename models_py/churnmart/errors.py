"""The one error that users are meant to read."""


class ChurnmartError(Exception):
    """Bad input or settings. The message names the cause and the fix."""


def first_line(error: Exception) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
