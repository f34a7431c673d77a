from churnmart.dbt.models import read_history


def model(dbt, session):
    return read_history(session, dbt.ref("study_settings"))
