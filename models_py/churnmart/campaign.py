"""Draws a campaign from the call list: once, at random, and with a control group."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import floor, sqrt
from pathlib import Path

from duckdb import DuckDBPyConnection
from filelock import FileLock

from churnmart.common.sql import literal
from churnmart.errors import ChurnmartError
from churnmart.report import call_list, narrowing
from churnmart.report.files import drafted, opened, study_names
from churnmart.storage.campaigns import Campaigns
from churnmart.storage.state import State, write

CONTROL_SHARE = 0.2
MIN_ARM = 5
# Standard errors that an effect needs to be found four times in five, at 95% confidence.
DETECTABLE = 1.96 + 0.84


@dataclass(frozen=True)
class Wish:
    budget: float | None = None
    contacts: int | None = None
    control_share: float | None = None
    segments: tuple[str, ...] = ()


def run(
    database: Path, study: str | None, name: str, wish: Wish, output: Path, is_dry: bool
) -> Iterator[str]:
    """Yields what to tell the user. A campaign that exists is not drawn again: its list is written once more."""
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,59}", name, re.ASCII):
        raise ChurnmartError(
            f"A campaign's name takes up to 60 letters, digits, - and _, unlike {name!r}."
        )
    write_list, state = call_list.writer_for(output), State(database.parent)
    if not state.folder.is_dir():
        raise ChurnmartError(
            f"There is no state/ beside {database} to keep a campaign in. Run this in a built project."
        )
    # Two draws at once could take the same customers.
    with FileLock(state.folder / "publishing.lock"), opened(database) as connection:
        study, *others = study_names(connection, study)
        if others:
            raise ChurnmartError(f"Name one of the studies {[study, *others]} (--study).")
        path, options = Campaigns(state).path(study, name), json.dumps(asdict(wish))
        if path.exists():
            stored = state.read(connection, [path])
            ((drawn_at, first_options),) = stored.select("drawn_at, options").limit(1).fetchall()
            if wish != Wish() and options != first_options:
                raise ChurnmartError(
                    f"The campaign {name} was drawn with other options, and is never redrawn. Choose another name."
                )
            yield f"The campaign {name} was drawn on {drawn_at:%Y-%m-%d}, and stays as it is."
        else:
            _draw(connection, study, name, wish)
            yield from _outlook(connection)
            stored = connection.sql(f"select *, {literal(options)} as options from drawn")
        if is_dry:
            yield "Nothing was stored or written."
            return
        with drafted(output) as draft:
            treated = stored.filter("arm != 'control'").order("listed.call_rank")
            write_list(connection.execute(treated.select("unnest(listed)").sql_query()), draft)
            if not path.exists():
                write(connection, stored, path)
    yield f"Wrote {output}. Contact these and leave the control group alone. Later builds fill campaign_results."


def _draw(connection: DuckDBPyConnection, study: str, name: str, wish: Wish) -> None:
    """Makes the table `drawn`."""
    for failure in call_list.failures(connection, [study]).values():
        raise ChurnmartError(failure)
    own = f"study = {literal(study)}"
    ((cost, has_ids),) = connection.sql(
        f"select offer_cost, has_ids from studies where {own}"
    ).fetchall()
    if not has_ids:
        raise ChurnmartError(
            f"Study {study} has no customer ids, so nobody could be followed into the next export."
        )
    if connection.sql(
        f"from campaign_results where {own} and lower(campaign) = {literal(name.lower())}"
    ).fetchall():
        raise ChurnmartError(
            f"Study {study} has results for a campaign named {name} already. Choose another name."
        )
    free = connection.sql(
        f"from ({narrowing.listed(connection, study, wish.segments)}) anti join busy using (study, customer_id)"
    )
    treated, control = _sizes(
        wish, cost, *free.aggregate("count(*), count(*) filter (predicted_churn)").fetchall()[0]
    )
    connection.execute(f"""
        create temp table drawn as
        select
            {literal(study)} as study, {literal(name)} as campaign, listed.customer_id,
            if(
                row_number() over (order by md5(concat_ws(':', {literal(name)}, listed.customer_id))) <= {control},
                'control', 'offer'
            ) as arm,
            scores.as_of, timezone('UTC', now()) as drawn_at, scores.churned is not null as was_labelled,
            scores.churn_probability, scores.customer_value, {"null" if cost is None else cost}::double as offer_cost,
            struct_pack(*columns(listed.*)) as listed, struct_pack(*columns(known.* exclude (customer_id))) as features
        from ({free.order("call_rank").limit(treated + control).sql_query()}) as listed
        inner join (from customer_scores where {own}) as scores on listed.customer_id = scores.customer_id
        inner join ({narrowing.latest_features(study)}) as known on listed.customer_id = known.customer_id::varchar
    """)


def _sizes(wish: Wish, cost: float | None, free: int, worth_a_call: int) -> tuple[int, int]:
    """How many get the offer, and how many are held out beside them."""
    if wish.budget is not None and not cost:
        raise ChurnmartError(
            "--budget needs the cost of a contact: set offer_cost in dbt_project.yml and build again, "
            "or pass --contacts."
        )
    share = wish.control_share or CONTROL_SHARE
    affordable = None if wish.budget is None or not cost else floor(wish.budget / cost + 1e-9)
    limits = [limit for limit in (wish.contacts, affordable) if limit is not None]
    treated = min([*limits, round((free if limits else worth_a_call) * (1 - share))])
    control = min(round(treated * share / (1 - share)), free - treated)
    if min(treated, control) < MIN_ARM:
        raise ChurnmartError(
            f"That leaves {treated} to contact and {control} to hold out, and each arm needs {MIN_ARM}. "
            f"{free:,} customers are free to be drawn, of whom {worth_a_call:,} are worth a call. "
            "See --contacts and --budget."
        )
    return treated, control


def _outlook(connection: DuckDBPyConnection) -> Iterator[str]:
    ((treated, control, risk, cost, losing, as_of),) = connection.sql("""
        select
            count(*) filter (arm = 'offer'), count(*) filter (arm = 'control'), avg(churn_probability),
            sum(offer_cost) filter (arm = 'offer'), count(*) filter (arm = 'offer' and listed.expected_gain < 0),
            max(as_of)
        from drawn
    """).fetchall()
    yield (
        f"{treated:,} customers get the offer{'' if cost is None else f', for {cost:,.2f}'}, "
        f"and {control:,} like them are held out at random."
    )
    if as_of:
        yield f"Churn is counted from {as_of}, the data's end. If that is long ago, build from a new export first."
    if losing:
        yield f"For {losing:,} of them, the offer is expected to cost more than it saves."
    smallest = DETECTABLE * sqrt(risk * (1 - risk) * (1 / treated + 1 / control))
    yield f"Without it, {risk:.1%} are expected to churn. " + (
        f"A campaign of this size can detect an effect of {100 * smallest:.1f} points, "
        f"or {smallest / risk:.0%} of that churn."
        if smallest < risk
        else "A campaign this small could not detect even an offer that keeps them all."
    )
