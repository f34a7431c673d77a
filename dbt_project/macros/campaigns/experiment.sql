{# The customers of a study's past experiment, with their arms. None where it has no `treatment`. #}
{% macro experiment(study) %}
    {%- set s = churnmart.settings(study) %}
    {%- do churnmart.check_column_settings(study) %}
    select
        {{ churnmart.literal(s.treatment or '') }} as campaign,
        customer_id,
        cast({{ churnmart.identifier(s.treatment) if s.treatment else 'null' }} as varchar) as own_arm,
        lower(own_arm) = lower({{ churnmart.literal(s.control_value | string) }}) as is_control,
        churned
    from ({{ churnmart.keyed_features(study) }})
    where own_arm is not null
{% endmacro %}
