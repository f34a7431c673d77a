{# One row per customer and segment that they belong to: from when on they were watched (`entered`), how
   long they stayed, and whether that ended in churn. A dated study gives first spells, in days; a
   customer table its tenure column. #}
{% macro lifetimes(study) %}
    {%- set s = churnmart.settings(study) %}
    {%- set categories = churnmart.feature_kinds(study).items() | selectattr(1, 'eq', 'text') | map('first') | list %}
    {%- set is_dated, attributes = s.outcome.is_dated, [] %}
    {%- if is_dated %}
        {#- Only attributes are known for every customer, even one who left before any cutoff. #}
        {%- for source in s.sources.values() if not source.is_dated %}
            {%- do attributes.append(ref(source.rows)) %}
        {%- endfor %}
        {%- set known = [] %}
        {%- for relation in attributes %}{% do known.extend(churnmart.column_types(relation)) %}{% endfor %}
        {%- set categories = categories | select('in', known) | list %}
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
        from {{ churnmart.study_ref(study, s.outcome.calendar) }}
    ) as known
    left join (
        select * from (select distinct customer_id from {{ ref('study_spells') }} where {{ attributes | length > 0 }})
        {%- for relation in attributes %} left join {{ relation }} using (customer_id){% endfor %}
    ) as customers on spells.customer_id = customers.customer_id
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
    from ({{ churnmart.keyed_features(study) }}) as customers
    where {{ 'customers.churned is not null' if watched else 'false' }}
    {%- endif %}
{% endmacro %}
