{# A dated study's attributes and terms, as a list for each customer without a period, and again for each month at whose end their terms may differ.
   One of them may be named `period`. #}
{% macro customer_traits(study) %}
    {%- set s, attributes, names, terms = churnmart.settings(study), [], [], [] %}
    {%- for source in s.sources.values() if s.outcome.is_dated and not source.is_dated %}
        {%- do attributes.append(ref(source.rows)) %}
        {%- do names.extend(churnmart.column_types(ref(source.rows)) | reject('eq', 'customer_id')) %}
    {%- endfor %}
    {%- if s.outcome.role == 'subscriptions' %}
        {%- do terms.extend((s.outcome.measures | list + ['billing_months']) | unique) %}
    {%- endif %}
    select
        customer_id,
        churnmart_month as period,
        {{ churnmart.literals(names + terms) }} as features,
        cast([{% for name in names + terms %}cast({{ churnmart.identifier(name) }} as varchar), {% endfor %}] as varchar[]) as traits
    from (
        select customer_id, cast(null as date) as churnmart_month
        from {{ ref('study_customers') }} where study = '{{ study }}' and {{ (names + terms) | length > 0 }}
        {%- if terms %}
        union all by name
        select customer_id, churnmart_month, {% for name in terms %}{{ churnmart.newest(name) }} as {{ name }}, {% endfor %}
        from (
            select churnmart_month, rows.* replace (null as ended_on)
            from (
                select distinct customer_id, cast(date_trunc('month', unnest([started_on, ended_on])) as date) as churnmart_month
                from {{ ref(s.outcome.rows) }}
            ) as months
            inner join {{ ref(s.outcome.rows) }} as rows using (customer_id)
            cross join (select data_end from {{ ref(s.outcome.calendar) }}) as known
            where
                churnmart_month is not null and not is_free and started_on <= least(last_day(churnmart_month), known.data_end - 1)
                and coalesce(rows.ended_on > least(last_day(churnmart_month), known.data_end - 1), true)
        )
        group by customer_id, churnmart_month
        {%- endif %}
    )
    {%- for relation in attributes %} left join {{ relation }} using (customer_id){% endfor %}
{% endmacro %}
