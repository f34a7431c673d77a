{# {{ churnmart.id('CustomerID') }} stays text, so 007 and 7 are two customers. A row without one is no customer's.
   `any_case` is for e-mail addresses, and `missing` lists the ids that guests share. #}
{% macro id(column, any_case=false, missing=[]) -%}
    {%- set text = churnmart.cell_text(column) -%}
    {%- set value -%}
        case
            {%- for word in missing %}
            when lower(trim({{ text }})) = {{ churnmart.text_value(word | string | lower) }} then null
            {%- endfor %}
            when lower(typeof({{ churnmart.cell(column) }})) in ('int', 'integer', 'bigint') then {{ text }}
            else {{ adapter.dispatch('parse_id', 'churnmart')(text) }}
        end
    {%- endset -%}
    {{ churnmart.field(column, 'id', 'lower(%s)' % value if any_case else value, 'drop', missing, note='the customer id') }}
{%- endmacro %}
