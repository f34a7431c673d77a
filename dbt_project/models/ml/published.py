from churnmart.dbt_models import publish_tables


def model(dbt, session):
    return publish_tables(session, dbt.ref("publication"))
