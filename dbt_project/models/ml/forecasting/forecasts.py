from churnmart.dbt.models import forecast_studies


def model(dbt, session):
    rows = dbt.ref("forecast_cutoffs"), dbt.ref("forecast_rows"), dbt.ref("cohort_spending")
    return forecast_studies(session, dbt.ref("study_settings"), *rows, dbt.ref("scores"))
