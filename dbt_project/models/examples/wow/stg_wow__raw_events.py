from churnmart.dbt_models import read_input
from churnmart.simulate import wow


def model(dbt, session):
    return read_input(session, dbt.ref("study_settings"), "wow", "events", wow.snapshots)
