{# {{ churnmart.number('TotalCharges', blank='zero') }}
   A blank stays null, becomes 'zero' or will 'drop' its row. `missing` adds words for a blank. #}
{% macro number(column, decimal='.', blank='null', missing=[]) -%}
    {%- set cell, text = churnmart.cell(column), churnmart.cell_text(column) -%}
    {%- set value -%}
        case
            when typeof({{ cell }}) in ('VARCHAR', 'string')
                then {{ churnmart.from_text(column, 'number', churnmart.parse_number(text, decimal)) }}
            {#- As a double, the float 19.99 would be 19.989999771. #}
            when lower(typeof({{ cell }})) = 'float' and abs(try_cast({{ cell }} as double)) < 1e308 then cast({{ text }} as double)
            when abs(try_cast({{ cell }} as double)) < 1e308 then try_cast({{ cell }} as double)
        end
    {%- endset -%}
    {{ churnmart.field(column, 'number', value, blank, missing) }}
{%- endmacro %}
