{# A feature's value in a label: 12 and not 12.0, and a date for a count of days since 1970. #}
{% macro show_number(number, kind) -%}
    case
        when {{ kind }} = 'date' then cast(date '1970-01-01' + cast(floor({{ number }}) as integer) as varchar)
        when abs({{ number }}) between 1000 and 1e15 then regexp_replace(printf('%.2f', {{ number }}), '\.?0+$', '')
        else printf('%.5g', {{ number }})
    end
{%- endmacro %}
