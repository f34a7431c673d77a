{# Some settings as columns, to join to many rows. Reading the JSON again for each would be slow.
       inner join {{ churnmart.study_settings(bins='integer') }} using (study) #}
{% macro study_settings() -%}
    (
        select study{% for name, type in kwargs.items() %}, {{ churnmart.setting(name, type) }} as {{ name }}{% endfor %}
        from {{ ref('study_settings') }}
    ) as settings
{%- endmacro %}
