{% macro issue(words, row_count, example='null') -%}
    struct_pack(issue := {{ churnmart.literal(words) }}, row_count := cast({{ row_count }} as bigint), example := cast({{ example }} as varchar))
{%- endmacro %}
