{# One row per customer and segment that they belong to: from when on they were watched (`entered`), how
   long they stayed, and whether that ended in churn. A dated study gives first spells, in days; a
   customer table its tenure column. #}
{% macro lifetimes(study) %}
    {%- set s = churnmart.settings(study) %}
    {%- set categories = churnmart.feature_kinds(study).items() | selectattr(1, 'eq', 'text') | map('first') | list %}
    {%- set is_dated = s.kind != 'customers' %}
    {%- if is_dated %}
        {#- Only attributes are known for every customer, even one who left before any cutoff. #}
        {%- set attributes = ref(study ~ '_attributes') if s.customers_file else none %}
        {%- set categories = categories | select('in', churnmart.column_types(attributes) if attributes else []) | list %}
    {%- endif %}
    select
        unnest({{ churnmart.literals(['(all)'] + (['signup_year'] if is_dated else []) + categories) }}) as feature,
        unnest([
            '(all)',
            {%- if is_dated %} cast(year(spells.started_on) as varchar),{% endif %}
            {%- for name in categories %}
            coalesce(cast(customers.{{ churnmart.identifier(name) }} as varchar), '(missing)'),
            {%- endfor %}
        ]) as segment,
    {%- if is_dated %}
        'days' as unit,
        cast(least(spells.ended_on, known.last_day) - spells.started_on as double) as duration,
        cast(greatest(known.first_day - spells.started_on, 0) - 1 as double) as entered,
        coalesce(spells.ended_on <= known.last_day, false) as has_churned
    from {{ ref('study_spells') }} as spells
    cross join (
        select min(covered_from) as first_day, max(covered_until) - 1 as last_day, min(signups_known_from) as signups_from
        from {{ churnmart.study_ref(study, 'calendar') }}
    ) as known
    {% if attributes %}left join {{ attributes }} as customers on spells.customer_id = customers.customer_id{% endif %}
    -- Of those who were there before the data began, nobody knows the age.
    where spells.study = '{{ study }}' and spells.spell_number = 1 and spells.started_on >= known.signups_from
    {%- else %}
        {%- set watched = churnmart.watched_tenure(study) %}
        {%- set tenure = 'customers.' ~ churnmart.identifier(s.tenure_column) if watched else 'null' %}
        cast({{ churnmart.literal(s.tenure_column) }} as varchar) as unit,
        cast({{ tenure }} as double) as duration,
        -- A churner left halfway through the label's period, on average.
        greatest(-1, cast({{ tenure }} as double) - '{{ watched or 0 }}'::double * if(customers.churned, 0.5, 1)) as entered,
        customers.churned as has_churned
    from ({{ churnmart.features(study) }}) as customers
    where {{ 'customers.churned is not null' if watched else 'false' }}
    {%- endif %}
{% endmacro %}

{# For how many units of its tenure a customer table watched each customer: 'inf' for all of it. None
   where that is unknown, or no whole number, as a month is not when the tenure is in years. #}
{% macro watched_tenure(study) %}
    {% set s, unit_days = churnmart.settings(study), {'days': 1, 'weeks': 7, 'months': 30.44, 'years': 365.25} %}
    {% set unit = s.tenure_unit or unit_days | select('in', s.tenure_column or '') | first | default(none) %}
    {% if s.tenure_column and s.has_all_leavers %}
        {{ return('inf') }}
    {% elif not (s.tenure_column and unit and s.label_period_days) %}
        {{ return(none) }}
    {% endif %}
    {% set units = s.label_period_days / unit_days[unit] %}
    {{ return(units | round if (units - units | round) | abs <= 0.1 * units else none) }}
{% endmacro %}
