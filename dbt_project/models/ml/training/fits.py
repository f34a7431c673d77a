from churnmart.dbt.models import fit_studies


def model(dbt, session):
    splits = dbt.ref("splits"), dbt.ref("uplift_splits")
    return fit_studies(session, dbt.ref("study_list"), *splits)
