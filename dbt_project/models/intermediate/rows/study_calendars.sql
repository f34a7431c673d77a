-- One row per study and stretch of days that its data covers. A plain customer table has none.
{% call(study) churnmart.each_study() %}
    {{ churnmart.handed_on(study, 'calendar', {
        'covered_from': 'date', 'covered_until': 'date', 'warm_up_until': 'date', 'data_end': 'date',
        'data_start': 'date', 'return_undoes_churn': 'boolean'
    }) }}
{% endcall %}
