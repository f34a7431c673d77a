-- One row per study, with every setting resolved. Python models read their settings here.
{% call(study) churnmart.each_study() %}
    select
        {{ churnmart.settings_json(study) }} as settings,
        {{ churnmart.literal(churnmart.churn_definition(study)) }} as churn_definition,
        {{ churnmart.literal(churnmart.data_origin(study)) }} as data_origin
{% endcall %}
