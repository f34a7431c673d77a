{# What is wrong with a field's cell: 'blank', 'unreadable', 'new' for a label, or null. #}
{% macro fault(field) -%}
    case when {{ field.value }} is null then if({{ field.is_blank }}, 'blank', 'unreadable') when {{ field.is_new }} then 'new' end
{%- endmacro %}
