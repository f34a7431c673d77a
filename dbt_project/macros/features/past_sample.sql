{# The customers who get rows at past cutoffs. Where all would make more than max_training_rows, it is a half of them, a
   quarter, and so on, by a hash of the id, so that it stays the same from day to day. `today` has those at risk now. #}
{% macro past_sample(study, customers, today, cutoffs) %}
    {%- set s = churnmart.settings(study) %}
    select customer_id, share
    from (select distinct customer_id from {{ customers }}) as customers
    cross join (
        select {% if s.sample_past %}pow(0.5, ceil(log2(greatest(1, count(*) * max(past) / {{ s.max_training_rows }})))){% else %}1e0{% endif %} as share
        from {{ today }} as today
        right join (select count(*) - 1 as past from {{ cutoffs }}) as cutoffs on true
    ) as shares
    where share = 1 or md5(customer_id) < lower(lpad(hex(cast(share * 16777216 as bigint)), 6, '0'))
{% endmacro %}
