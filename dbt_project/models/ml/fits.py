from churnmart.dbt_models import fit_studies


def model(dbt, session):
    target = dbt.config.meta_get("target")
    return fit_studies(session, dbt.ref("study_list"), dbt.ref("splits"), target)
