from churnmart.dbt.models import fit_studies


def model(dbt, session):
    return fit_studies(session, dbt.ref("study_list"), dbt.ref("splits"))
