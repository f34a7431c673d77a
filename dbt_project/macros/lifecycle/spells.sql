{# Periods that touch, joined into spells: the keys, spell_number, started_on and ended_on. #}
{% macro spells(periods, keys=['customer_id']) %}
    {%- set keys = keys | join(', ') %}
    select {{ keys }}, spell_number, started_on, ended_on
    from (
        select
            {{ keys }},
            started_on,
            is_first,
            count_if(is_first) over own::bigint as spell_number,
            if(is_last, ended_on, lead(ended_on) over own) as ended_on
        from (
            select
                *,
                coalesce(started_on != lag(ended_on) over own, true) as is_first,
                coalesce(ended_on != lead(started_on) over own, true) as is_last
            from {{ periods }}
            window own as (partition by {{ keys }} order by started_on)
            qualify is_first or is_last
        )
        window own as (partition by {{ keys }} order by started_on)
    )
    where is_first
{% endmacro %}
