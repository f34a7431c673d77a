-- One row per subscriber at the latest cutoff: what their contract says, and what that does to their chance of churn.
{% set as_good_as_gone = 0.99 %}
-- A term binds where those who were in one left less than a quarter as often as the others.
{% set bound_share = 0.25 %}

with terms as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.contract_terms(study) }})
    {% endcall %}
),

history as (
    select
        study,
        max(as_of) as latest_cutoff,
        (count(*) filter (is_bound and churned) + 0.5) / (count(churned) filter (is_bound) + 50) as bound_rate,
        coalesce(
            avg(churned::integer) filter (is_bound) <= {{ bound_share }} * avg(churned::integer) filter (not is_bound),
            true
        ) as terms_bind
    from terms
    group by study
)

select
    study,
    customer_id,
    if(leaves_on is null, next_renewal_on, null) as next_renewal_on,
    leaves_on,
    coalesce(is_bound and terms_bind, false) as cannot_leave,
    if(leaves_on is not null and not is_bound, {{ as_good_as_gone }}, 0)::double as lowest,
    if(cannot_leave, bound_rate, 1) as highest
from terms
inner join history using (study)
where as_of = latest_cutoff
