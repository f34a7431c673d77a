{# The share of the customers who get rows at past cutoffs. Where all would make more than max_training_rows, it is a half,
   a quarter, and so on, so that it stays the same from day to day. `today` has those at risk now. #}
{% macro past_sample(study, today, cutoffs) %}
    {%- set s = churnmart.settings(study) %}
    select {% if s.sample_past %}pow(0.5, ceil(log2(greatest(1, count(*) * max(past) / {{ s.max_training_rows }})))){% else %}max(1e0){% endif %} as share
    from {{ today }} as today
    right join (select count(*) - 1 as past from {{ cutoffs }}) as cutoffs on true
{% endmacro %}
