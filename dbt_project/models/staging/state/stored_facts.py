from churnmart.dbt.models import read_facts


def model(dbt, session):
    return read_facts(session, dbt.ref("study_settings"))
