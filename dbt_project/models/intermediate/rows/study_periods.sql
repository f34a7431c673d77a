-- One row per study, customer and period in which they were active at one amount.
{{ config(materialized='view') }}

{% call(study) churnmart.each_study() %}
    {{ churnmart.handed_on(study, 'periods', {
        'customer_id': 'varchar', 'started_on': 'date', 'ended_on': 'date', 'amount': 'decimal(38, 6)'
    }) }}
{% endcall %}
