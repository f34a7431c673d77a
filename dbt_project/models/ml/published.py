from churnmart.dbt_models import publish_tables


def model(dbt, session):
    tables, fits, history = dbt.ref("publication"), dbt.ref("fits"), dbt.ref("score_history")
    return publish_tables(session, tables, fits, history, dbt.config.meta_get("target"))
