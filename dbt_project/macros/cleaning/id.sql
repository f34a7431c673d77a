{# {{ churnmart.id('CustomerID') }} stays text, so 007 and 7 are two customers. A row without one is dropped. #}
{% macro id(column) -%}
    {%- set text = churnmart.cell_text(column) -%}
    {%- set value -%}
        case
            when lower(typeof({{ churnmart.cell(column) }})) in ('int', 'integer', 'bigint') then {{ text }}
            else {{ adapter.dispatch('parse_id', 'churnmart')(text) }}
        end
    {%- endset -%}
    {{ churnmart.field(column, 'id', value, 'drop', note='the customer id') }}
{%- endmacro %}
