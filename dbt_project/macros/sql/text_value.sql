{# As `literal`, on either engine. Spark gives a meaning to a backslash and to ${ even inside quotes. #}
{% macro text_value(text) -%}
    {% if target.type == 'spark' %}cast(x'{{ text.encode().hex() }}' as string){% else %}{{ churnmart.literal(text) }}{% endif %}
{%- endmacro %}
