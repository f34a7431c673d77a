{# One setting out of a row's JSON: {{ churnmart.setting('bins', 'integer') }} #}
{% macro setting(name, type) -%}
    cast(settings {{ '->>' if type == 'text' else '->' }} '{{ name }}' as {{ type }})
{%- endmacro %}
