from churnmart.dbt_models import read_input
from churnmart.simulate import saas


def model(dbt, session):
    settings = dbt.ref("study_settings")
    return read_input(session, settings, "saas", "subscriptions", saas.subscriptions)
