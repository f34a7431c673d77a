{# `not_blank` lists the words for a blank that are values here, as NA is among regions. #}
{% macro default__parse_category(cell, not_blank=[]) -%}
    {%- set word = 'lower(nfc_normalize(trim(' ~ cell ~ ')))' -%}
    case
        when not ({{ churnmart.is_blank(cell) }} or {{ churnmart.is_error(cell) }})
            {%- if not_blank %} or {{ churnmart.is_among(word, churnmart.literals(not_blank | map('lower'))) }}{% endif %}
            then {{ word }}
    end
{%- endmacro %}

{% macro spark__parse_category(cell, not_blank) -%}
    {%- set word = 'lower(%s)' % churnmart.spark_trim(cell) -%}
    case when {{ word }} not in ({{ churnmart.blank_words() | replace('\\', '\\\\') }})
        {%- for value in not_blank %} or {{ word }} = {{ churnmart.text_value(value | lower) }}{% endfor %} then {{ word }} end
{%- endmacro %}
