from churnmart.dbt.models import find_future_leaks


def model(dbt, session):
    rows = dbt.ref("study_rows")
    return find_future_leaks(session, dbt.ref("study_settings"), dbt.ref("study_models"), rows)
