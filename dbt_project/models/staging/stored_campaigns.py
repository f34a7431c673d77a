from churnmart.dbt.models import read_campaigns


def model(dbt, session):
    return read_campaigns(session, dbt.ref("study_settings"))
