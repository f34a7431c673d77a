{# pandas stores codes and phone numbers as floats once one is missing, and 7.0 is then the code 7. #}
{% macro without_point(column, value) -%}
    case
        when lower(typeof({{ churnmart.cell(column) }})) in ('float', 'double')
            then nullif(regexp_replace(lower({{ churnmart.cell_text(column) }}), '[.]0$', ''), 'nan')
        else {{ value }}
    end
{%- endmacro %}
