"""A subscription's status: what its words mean, by the package's vocabulary or else by the rows that have them."""

from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.real_rows import given_meanings
from churnmart.init.subscriptions.export import Export
from churnmart.init.survey import NO, YES, Column

MAX_WORDS = 30
ACTIVE_FLAGS = r"^(is_)?(active|live|current|subscribed|paying)(_flag|_subscription)?$"
GONE_FLAGS = r"^(is_|has_)?(churn(ed)?|ended|expired|inactive|deleted)(_flag)?$"
# At most this share of the rows with a word for running have an end.
NOTICE_SHARE = 0.05

Meanings = dict[str, list[str]]


def read_status(export: Export) -> None:
    if found := _in_words(export) or _as_a_flag(export):
        export.status_column, meanings = found
        export.status = export.staging.read(Field("status", found[0].header, meanings))


def _in_words(export: Export) -> tuple[Column, Meanings] | None:
    # That of the last payment says little about a subscription, and all about one paid period.
    payments = "" if export.shape == "periods" else "|payment|invoice|charge"
    named = export.staging.unread(
        "status|state|stage", rf"marital|refund|tax|email|renew\w*{payments}"
    )

    def known_rows(column: Column) -> int:
        return column.count(f"{Field('status', column.header).cell_sql} is not null")

    column = max((c for c in named if c.distinct <= MAX_WORDS), key=known_rows, default=None)
    given = given_meanings(export.staging, column, export.options, list(macros().status_words()))
    if not column:
        return None
    is_unknown = f"{Field('status', column.header, given).cell_sql} is null"
    unknown = sorted(column.commonest("lower(trim(cell))", MAX_WORDS, is_unknown))
    found = _by_their_ends(export, column, unknown)
    if not (2 * known_rows(column) > column.filled or "running" in found or given):
        return None
    return column, {key: [*given.get(key, []), *found.get(key, [])] for key in given | found}


def _as_a_flag(export: Export) -> tuple[Column, Meanings] | None:
    for column in export.staging.unread(f"{ACTIVE_FLAGS}|{GONE_FLAGS}"):
        if column.is_flag:
            # One who has not churned may still have changed plans.
            yes, no = (
                ("running", "ended") if mentions(column.name, ACTIVE_FLAGS) else ("ended", "other")
            )
            spelt = sorted({cell.lower() for cell in column.sample})
            return column, {
                meaning: [word for word in spelt if word.removesuffix(".0") in words]
                or sorted(words)
                for meaning, words in ((yes, YES), (no, NO))
            }
    return None


def _by_their_ends(export: Export, column: Column, words: list[str]) -> Meanings:
    """A word whose rows have no ends means running. Beside one, a word whose rows mostly have them means ended."""
    if not words or not export.end or export.shape != "subscriptions":
        return {"other": words} if words else {}
    with export.staging.trying(Field("text", column.header)) as name:
        each = f"lower({name}) as word, count(ended_on) / count(*) as ended, count(*) as size"
        (shares,) = export.staging.ask(
            "list((word, ended, size) order by word)",
            f"from (select {each} from rows group by word)",
        )
    tells = any(ended <= NOTICE_SHARE and size > 0.1 * column.filled for _, ended, size in shares)
    found: Meanings = {}
    for word, ended, _ in (share for share in shares if share[0] in words):
        meaning = "running" if ended <= NOTICE_SHARE else "ended" if ended > 0.5 else "other"
        found.setdefault(meaning if tells else "other", []).append(word)
    return found
