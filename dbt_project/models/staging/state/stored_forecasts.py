from churnmart.dbt.models import read_forecasts


def model(dbt, session):
    return read_forecasts(session, dbt.ref("study_settings"))
