from churnmart.dbt.models import read_inputs


def model(dbt, session):
    return read_inputs(session, dbt.ref("study_settings"))
