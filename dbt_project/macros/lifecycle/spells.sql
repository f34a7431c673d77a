{# Periods that touch, joined into spells: the keys, spell_number, started_on and ended_on. #}
{% macro spells(periods, keys=['customer_id']) %}
    {%- set keys = keys | join(', ') %}
    select
        {{ keys }},
        spell_number,
        min(started_on) as started_on,
        arg_max_null(ended_on, started_on) as ended_on
    from (
        select *, count(*) filter (is_first) over (partition by {{ keys }} order by started_on) as spell_number
        from (
            select
                *,
                coalesce(started_on != lag(ended_on) over (partition by {{ keys }} order by started_on), true) as is_first
            from {{ periods }}
        )
    )
    group by {{ keys }}, spell_number
{% endmacro %}
