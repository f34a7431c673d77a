{# Each labelled row beside the customer's days before its cutoff, and no others. `days_ago` is 1
   for the day before; outages do not count. Group it by customer_id, as_of and churned to make features. #}
{% macro activity_history(labels, days, calendar, keep_silent=false) %}
    select
        *,
        {{ churnmart.days_between('clock_date', 'as_of') }} - outage_days as days_ago
    from (select customer_id, as_of, churned from {{ labels }}) as labels
    inner join ({{ churnmart.outage_days(labels, calendar) }}) as outages using (as_of)
    inner join ({{ churnmart.clocked_days(days, calendar) }}) as days using (customer_id)
    where activity_date < as_of
    {%- if keep_silent %}
    -- A subscriber without any event has a row too, so that their counts are zero.
    union all by name
    select customer_id, as_of, churned from {{ labels }}
    {%- endif %}
{% endmacro %}

{# A day total, summed over the last `days` days or the whole history:
       {{ churnmart.total('amount', days=30) }} as amount_30d #}
{% macro total(column, days=none) -%}
    cast(coalesce(sum({{ churnmart.within(column, days) }}), 0) as double)
{%- endmacro %}

{# The mean over events of a column whose days have <column>_sum and <column>_count. #}
{% macro mean(column, days=none) -%}
    {{ churnmart.ratio(churnmart.total(column ~ '_sum', days), churnmart.total(column ~ '_count', days)) }}
{%- endmacro %}

{# Its sample variance, where the days have <column>_square_sum as well. #}
{% macro variance(column, days=none) -%}
    {%- set n, sum = churnmart.total(column ~ '_count', days), churnmart.total(column ~ '_sum', days) -%}
    {{ churnmart.ratio(
        n ~ ' * ' ~ churnmart.total(column ~ '_square_sum', days) ~ ' - pow(' ~ sum ~ ', 2)', n ~ ' * (' ~ n ~ ' - 1)'
    ) }}
{%- endmacro %}

{# A day's value where it lies in the last `days` days: max({{ churnmart.within('max_level', 60) }}) #}
{% macro within(column, days=none) -%}
    {%- if days is number and days < 1 -%}
        {{ exceptions.raise_compiler_error('days counts back from the cutoff, so it must be 1 or more, not ' ~ days) }}
    {%- endif -%}
    {% if days %}case when days_ago <= {{ days }} then {{ column }} end{% else %}{{ column }}{% endif %}
{%- endmacro %}

{% macro ratio(numerator, denominator) -%}
    cast({{ numerator }} as double) / nullif(cast({{ denominator }} as double), 0)
{%- endmacro %}
