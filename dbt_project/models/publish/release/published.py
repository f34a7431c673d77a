from churnmart.dbt.models import publish_tables


def model(dbt, session):
    tables, settings = dbt.ref("publication"), dbt.ref("study_settings")
    history = dbt.ref("score_history"), dbt.ref("forecast_history"), dbt.ref("campaign_outcomes")
    return publish_tables(
        session, tables, settings, dbt.ref("fits"), *history, dbt.ref("export_facts")
    )
