from churnmart.dbt_models import read_input
from churnmart.simulate import telco


def model(dbt, session):
    return read_input(session, dbt.ref("study_settings"), "telco", "customers", telco.table)
