{# One row per customer and segment that they belong to: how long they stayed, and whether that
   ended in churn. A dated study gives first spells, in days; a customer table its tenure column. #}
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
        coalesce(spells.ended_on <= known.last_day, false) as has_churned
    from {{ ref('study_spells') }} as spells
    cross join (select max(covered_until) - 1 as last_day from {{ churnmart.study_ref(study, 'calendar') }}) as known
    {% if attributes %}left join {{ attributes }} as customers on spells.customer_id = customers.customer_id{% endif %}
    where spells.study = '{{ study }}' and spells.spell_number = 1
    {%- else %}
        cast({{ churnmart.literal(s.tenure_column) }} as varchar) as unit,
        cast({{ churnmart.identifier(s.tenure_column) if s.tenure_column else 'null' }} as double) as duration,
        churned as has_churned
    from ({{ churnmart.features(study) }}) as customers
    where {{ 'churned is not null' if s.tenure_column else 'false' }}
    {%- endif %}
{% endmacro %}
