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


def read_status(export: Export) -> None:
    staging = export.staging
    # That of the last payment says little about a subscription, and all about one paid period.
    others = r"marital|refund|tax|email|renew\w*" + (
        "" if export.shape == "periods" else "|payment|invoice|charge"
    )
    columns = [c for c in staging.unread("status|state|stage", others) if c.distinct <= MAX_WORDS]
    columns.sort(
        key=lambda column: -column.count(f"{Field('status', column.header).cell_sql} is not null")
    )
    given = given_meanings(
        staging, next(iter(columns), None), export.options, list(macros().status_words())
    )
    for column in columns[:1]:
        known = Field("status", column.header, given).cell_sql
        unknown = sorted(column.commonest("lower(trim(cell))", MAX_WORDS, f"{known} is null"))
        found = _by_their_ends(export, column, unknown)
        if column.count(f"{known} is not null") > column.filled / 2 or "running" in found or given:
            words = {
                meaning: [*given.get(meaning, []), *found.get(meaning, [])]
                for meaning in given | found
            }
            export.status = staging.read(Field("status", column.header, words))
            return
    for column in staging.unread(f"{ACTIVE_FLAGS}|{GONE_FLAGS}"):
        if column.is_flag:
            yes, no = (
                ("running", "ended")
                if mentions(column.header, ACTIVE_FLAGS)
                else ("ended", "other")
            )
            spelt = {cell.lower() for cell in column.sample}
            words = {
                meaning: sorted({word for word in spelt if word.removesuffix(".0") in own})
                or sorted(own)
                for meaning, own in ((yes, YES), (no, NO))
            }
            export.status = staging.read(Field("status", column.header, words))
            return


def _by_their_ends(export: Export, column: Column, words: list[str]) -> dict[str, list[str]]:
    """A word whose rows have no ends means running. Beside one, a word whose rows mostly have them means ended."""
    if not words or not export.end or export.shape != "subscriptions":
        return {"other": words} if words else {}
    with export.staging.trying(Field("text", column.header)) as name:
        (shares,) = export.staging.ask(
            "list((word, ended, size))",
            f"from (select lower({name}) as word, avg((ended_on is not null)::integer) as ended, count(*) as size from rows group by word)",
        )
    total = sum(size for _, _, size in shares)
    tells = any(ended <= 0.05 and size > 0.1 * total for _, ended, size in shares)
    found: dict[str, list[str]] = {}
    for word, ended, _ in sorted(share for share in shares if share[0] in words):
        meaning = "running" if ended <= 0.05 else "ended" if ended > 0.5 else "other"
        found.setdefault(meaning if tells else "other", []).append(word)
    return found
