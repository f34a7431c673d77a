{# Fields as a SQL list. The longest come first, since one's SQL may lie inside another's. #}
{% macro field_list(fields) -%}
    list_reverse(list_transform(list_sort([(length(field.value), field) for field in from_json(
        {{ churnmart.literal(tojson(fields)) }},
        '[{"key": "text", "header": "text", "kind": "text", "value": "text", "blank": "text", "is_blank": "text"}]'
    )]), lambda pair: pair[2]))
{%- endmacro %}
