from churnmart.dbt.models import find_words


def model(dbt, session):
    known = dbt.ref("study_columns"), dbt.ref("spellings"), dbt.ref("segments")
    return find_words(session, dbt.ref("study_settings"), *known)
