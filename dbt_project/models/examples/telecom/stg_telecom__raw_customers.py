from churnmart.dbt_models import read_input
from churnmart.simulate import telecom


def model(dbt, session):
    return read_input(session, dbt.ref("study_settings"), "telecom", "customers", telecom.table)
