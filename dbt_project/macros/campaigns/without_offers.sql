{# `rows`, keyed by study, customer_id and as_of, but for those whose outcome an offer may have changed. Each of its control
   group stands for them by its `offer_weight`: leaving them out alone would leave out only customers who lasted until the draw. #}
{% macro without_offers(rows) %}
    select own.*, coalesce(weights.weight, 1) as offer_weight
    from {{ rows }} as own
    left join (
        select keys.study, keys.customer_id, keys.as_of, product(if(is_control, 1 / control_share, 0) order by campaign) as weight
        from (select distinct study, customer_id, as_of from {{ rows }} semi join {{ ref('campaign_outcomes') }} using (study)) as keys
        inner join {{ ref('campaign_outcomes') }} as offers using (study, customer_id)
        where coalesce(abs(keys.as_of - offers.as_of) < offers.window_days, offers.has_changed_labels)
        group by keys.study, keys.customer_id, keys.as_of
    ) as weights
        on own.study = weights.study and own.customer_id = weights.customer_id and own.as_of is not distinct from weights.as_of
    where coalesce(weights.weight, 1) > 0
{% endmacro %}
