-- One row per dated study, cutoff and customer seen before it, lapsed or not: how they stood, and what followed.
-- A past cutoff has a sample of the customers, and each has another.
{% set sampled_customers = 10000 %}
{% set outlooks = {'events': churnmart.activity_outlook, 'subscriptions': churnmart.subscription_outlook} %}

with customers as (
    select
        study,
        customer_id,
        first_seen_on,
        md5_number_lower(customer_id) / pow(2, 64) as place,
        {{ sampled_customers }} / sizes.customers as share
    from {{ ref('study_customers') }}
    inner join (select study, count(*) as customers from {{ ref('study_customers') }} group by study) as sizes
        using (study)
),

held_out as (
    select distinct study, customer_id, as_of, true as is_held_out
    from {{ ref('fit_predictions') }}
    semi join (select * from {{ ref('forecast_cutoffs') }} where is_priced) using (study, as_of)
    where split in ('validation', 'test')
),

pairs as materialized (
    select
        study,
        customer_id,
        as_of,
        watched_days,
        (place + 0.618 * {{ churnmart.day_number('as_of') }}) % 1 < share as is_sampled,
        is_held_out is not null as is_held_out
    from customers
    inner join {{ ref('forecast_cutoffs') }} using (study)
    left join held_out using (study, customer_id, as_of)
    where first_seen_on < as_of and (is_latest or is_due or is_sampled or held_out.is_held_out)
),

outlooks as (
    {% call(study) churnmart.each_study() %}
        select cast(null as varchar) as customer_id, cast(null as date) as as_of where false
        {% if churnmart.settings(study).kind in outlooks %}
            union all by name
            select * from ({{ outlooks[churnmart.settings(study).kind](
                study, "(select * from pairs where study = '%s')" % study
            ) }})
        {% endif %}
    {% endcall %}
)

select *
from pairs
inner join outlooks using (study, customer_id, as_of)
