{# The money at stake, over the history of the source that gives the label: the monthly amount, or the net
   spend in the active window, scaled to one horizon. Null where no amount is known. #}
{% macro customer_value(study) -%}
    {%- set s = churnmart.settings(study) -%}
    {%- if s.outcome.role == 'subscriptions' -%}
    cast(max(mrr) as double)
    {%- else -%}
    case when count({{ churnmart.within('net_amount_sum', s.active_days) }}) > 0
        then greatest(0, {{ churnmart.total('net_amount_sum', s.active_days) }} * {{ s.horizon_days }} / {{ s.active_days }})
    end
    {%- endif -%}
{%- endmacro %}
