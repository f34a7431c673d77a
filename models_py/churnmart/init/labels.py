"""Which column is the label, and which of its values means churn."""

import re
import shlex
from datetime import date

from churnmart.errors import ChurnmartError
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions, snake_case
from churnmart.init.survey import NO, YES, Column, Survey, quoted

MAX_LABELS = 30
CHURNED = {"churn", "churned", "exited"}
ALSO_CHURNED = {
    "cancelled",
    "canceled",
    "attrited",
    "attrited customer",
    "left",
    "lost",
    "terminated",
}
STAYED = {"stayed", "retained", "active", "current"}
LAST_SEEN = r"last\w*|latest|most_recent"
CHURN_NAMES = r"churn(ed|er)?|exited|attrit\w+|cancell?ed|left|lapsed|terminated"
# A yes under any other name may as well be a yes to staying.
LEAVING_NAMES = (
    rf"{CHURN_NAMES}|churn\w+|exit|cancel\w*|leave|leaver|lost|quit|gone|inactive|unsubscribed|dropout|"
    r"departed|defected|abandon\w*|baja|evas\w+|(ge)?kundig\w+|resili\w+"
)
NEUTRAL_NAMES = r"y|((is|has)_)?(label|target|class|outcome|flag)(_\w*\d\w*)?"
OPPOSITE_NAMES = (
    r"not|non|no|never|active|activ[oae]|ativ[oa]|aktiv|retain\w*|retention|stay\w*|renew\w*|"
    r"current|alive|subscribed|loyal|still|existing|remain\w*|surviv\w+|kept|status|"
    r"un|free|saved|avoided|prevented|without"
)


def find_label(survey: Survey) -> Column:
    # Columns of the same words have the same labels, and a wide table has many of yes and no.
    labels = {frozenset(c.sample): c for c in survey.columns if 0 < c.distinct <= MAX_LABELS}
    known = {words: _values(column) for words, column in labels.items()}
    values = {c.header: known.get(frozenset(c.sample), {}) for c in survey.columns}
    few = [column for column in survey.columns if 0 < len(values.get(column.header, ())) <= 6]
    named = [
        column
        for column in few
        if mentions(column.name, CHURN_NAMES)
        and (
            len(values[column.header]) <= 2
            or (values[column.header].keys() & YES and values[column.header].keys() & NO)
            or values[column.header].keys() <= YES | NO | CHURNED | STAYED
        )
        and not mentions(column.name, "reason|category|date|risk|score|days|months")
    ]
    saying_so = [c for c in few if values[c.header].keys() & (CHURNED | ALSO_CHURNED) - {"left"}]
    candidates = [column for column in few if column in named or column in saying_so]
    if label := survey.only([candidates], "the churn label", "--label"):
        return label
    error = survey.ask(
        "the churn label", "--label", [c for c in few if len(values[c.header]) in (2, 3)]
    )
    if seen := [
        c.header for c in survey.columns if mentions(c.name, LAST_SEEN) and c.distinct > MAX_LABELS
    ]:
        rule = f"--last-seen {shlex.quote(seen[0])} --horizon-days 90"
        raise ChurnmartError(
            f"{error} Or make the label: with {rule}, 90 days of silence mean churn."
        )
    raise error


def label_field(survey: Survey, column: Column, given: tuple[str, ...]) -> Field:
    values = _values(column, given)
    if not 0 < len(values) <= MAX_LABELS:
        raise survey.error(
            f"the label {column.header!r} has {column.distinct:,} different values. "
            f"--label needs a column with 1 to {MAX_LABELS}."
        )
    counts = ", ".join(f"{value!r} ({rows:,})" for value, rows in values.items())
    if given:
        words = survey.session.sql(f"select {macros().label_words(list(given))}").fetchall()[0][0]
        churned = [value for value in values if value in words]
        if not churned:
            raise survey.error(
                f"--churned-value {quoted(given)} is not in {column.header!r}: {counts}."
            )
    elif (obvious := _churned(column.name, values)) is not None:
        churned = obvious
    else:
        raise survey.error(
            f"cannot tell which value of {column.header!r} means that the customer churned: "
            f"{counts}. Say which with --churned-value, once for each."
        )
    mapping = [
        f"{value!r} is {'churned' if value in churned else 'not churned'} ({rows:,})"
        for value, rows in values.items()
    ]
    stayed = [value for value in values if value not in churned]
    arguments: dict[str, object] = {
        "churned": churned,
        "stayed": stayed or (["no"] if YES & set(churned) else []),
    }
    if blank := column.rows - column.filled:
        # Where only those who left are marked, a blank is how the others are.
        arguments |= {} if stayed else {"blank_stayed": True}
        mapping.append(f"blank is {'to be scored' if stayed else 'not churned'} ({blank:,})")
    if unknown := column.filled - sum(values.values()):
        mapping.append(f"no known outcome is to be scored ({unknown:,})")
    return Field("label", column.header, arguments, "churned", "; ".join(mapping))


def lapsed_field(survey: Survey, seen: Field, days: int, as_of: date | None) -> Field:
    """A label from the day on which each customer was last seen."""
    last, usual = survey.session.sql(f"""
        select max(day), quantile_disc(day, 0.99)
        from (select {seen.value_sql} as day from ({survey.raw.sql_query()}) as raw)
    """).fetchall()[0]
    if (last - usual).days > max(days, 30):
        raise survey.error(
            f"{seen.header!r} has the date {last}, long after nearly all others ({usual}). Silence would be "
            "counted up to it. Mend it."
        )
    arguments = {"days": days, **({"as_of": str(as_of)} if as_of else {}), **seen.arguments}
    remark = f"churned if not seen in the {days} days up to the latest date, now {last}"
    return Field("lapsed", seen.header, arguments, "churned", remark)


def sounds_like_churn(value: str) -> bool:
    return value in CHURNED | ALSO_CHURNED or value.split()[:1] == ["yes"]


def _values(column: Column, given: tuple[str, ...] = ()) -> dict[str, int]:
    """The labels that give an outcome, with their rows."""
    unknown = {None, *macros().unknown_labels().split(",")} - {word.lower() for word in given}
    found = column.commonest(macros().parse_label("cell"), MAX_LABELS + 1)
    return {value: rows for value, rows in found.items() if value not in unknown}


def _churned(header: str, values: dict[str, int]) -> list[str] | None:
    """The values that can only mean churn, or None where that is in doubt."""
    if len(values) <= 2 and len(spelt_out := values.keys() & (CHURNED | ALSO_CHURNED)) == 1:
        return None if values.keys() & YES else list(spelt_out)
    if not values.keys() <= YES | NO | CHURNED | STAYED or mentions(header, OPPOSITE_NAMES):
        return None
    churned = [value for value in values if value in YES | CHURNED]
    if mentions(header, LEAVING_NAMES):
        return churned or ["yes"]
    # Under a name that says nothing, a majority of yes is more likely those who stayed.
    is_minority = 2 * sum(values[value] for value in churned) < sum(values.values())
    is_neutral = re.fullmatch(NEUTRAL_NAMES, snake_case(header))
    return (churned or ["yes"]) if is_minority and is_neutral else None
