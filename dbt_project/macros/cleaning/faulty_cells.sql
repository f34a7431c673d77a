{# One row per faulty cell of some fields, with the field that dropped its row, if any. Fields come with their places.
   Most rows are sound, and are passed over before their cells become rows. #}
{% macro faulty_cells(raw, fields, dropping) %}
    select dropped_by, unnest(list_filter([
        cast(null as struct(place integer, fault varchar, cell varchar)),
        {%- for place, field in fields %}
        case when fault_{{ place }} is not null then ({{ place }}, fault_{{ place }}, cell_{{ place }}::varchar) end,
        {%- endfor %}
    ], lambda suspect: suspect is not null), max_depth := 2)
    from (
        select
            {%- for place, field in (fields + dropping) | unique(attribute=0) %}
            {{ churnmart.fault(field) }} as fault_{{ place }}, {{ churnmart.cell(field.header) }} as cell_{{ place }},
            {%- endfor %}
            case when false then 0
                {%- for place, field in dropping %}
                when fault_{{ place }} {{ 'is not null' if field.blank == 'drop' else "= 'unreadable'" }} then {{ place }}
                {%- endfor %}
            end as dropped_by
        from {{ raw or '(select null)' }} as raw
    )
    where false{% for place, field in fields %} or fault_{{ place }} is not null{% endfor %}
{% endmacro %}
