{% macro blank_words() -%}
    '', '-', '--', '?', 'na', 'n/a', 'n.a.', '#n/a', 'nan', 'null', '\n'
{%- endmacro %}
