from churnmart.dbt.models import pack_models


def model(dbt, session):
    return pack_models(session, dbt.ref("scoring_inputs"), dbt.ref("study_models"), dbt.ref("fits"))
