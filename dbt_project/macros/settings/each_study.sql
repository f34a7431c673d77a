{# One query for each study, unioned under a `study` column:
   {% call(study) churnmart.each_study() %} select ... {% endcall %} #}
{% macro each_study() %}
    {%- for study in churnmart.studies() %}
    select '{{ study }}' as study, * from ({{ caller(study) }})
    {{ 'union all by name' if not loop.last }}
    {%- endfor %}
{% endmacro %}
