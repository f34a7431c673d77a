{# One query for each source that DuckDB cleans, unioned under `study`, `input` and `role`:
   {% call(study, source) churnmart.each_source() %} select ... {% endcall %} #}
{% macro each_source() %}
    select '' as study, '' as input, '' as role, * from ({{ caller(none, none) }}) where false
    {%- for study in churnmart.studies() %}
    {%- for source in churnmart.settings(study).sources.values() %}
    union all by name
    select '{{ study }}' as study, '{{ source.name }}' as input, '{{ source.role }}' as role, * from ({{ caller(study, source) }})
    {%- endfor %}
    {%- endfor %}
{% endmacro %}
