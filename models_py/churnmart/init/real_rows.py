"""Rows that never were business: tests, and payments that did not go through."""

from churnmart.init.field import Field
from churnmart.init.options import Options
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

TEST_MODES = "('test', 'sandbox', 'testing')"


def drop_tests(staging: Staging) -> None:
    signs = []
    if is_live := staging.flag("live_?mode"):
        signs.append(f"not {is_live}")
    if is_test := staging.flag(
        r"^(is_)?(test|sandbox)(_(mode|order|account|customer|user|subscription|row|data))?$|is_sandbox"
    ):
        signs.append(is_test)
    for column in staging.unread("mode|environment|env"):
        if column.words() <= {"live", "production", "prod", "test", "testing", "sandbox"}:
            signs.append(f"{staging.read(Field('category', column.header))} in {TEST_MODES}")
    if signs:
        staging.drop("without_tests", "Test rows are no customers.", " or ".join(signs))


def given_meanings(
    staging: Staging, column: Column | None, options: Options, meanings: list[str]
) -> dict[str, list[str]]:
    """The words of --status, under what each means."""
    given: dict[str, list[str]] = {}
    for word, meaning in options.status:
        if not column or meaning not in meanings:
            problem = (
                f"the meaning must be one of {', '.join(meanings)}"
                if column
                else "no column is named as a status"
            )
            raise staging.survey.error(f"--status {word}={meaning}: {problem}.")
        given.setdefault(meaning, []).append(word)
    return given
