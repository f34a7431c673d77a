from churnmart.dbt.models import score_studies


def model(dbt, session):
    return score_studies(session, dbt.ref("study_list"), dbt.ref("fits"), dbt.ref("rows_to_score"))
