{# The features of all of a dated study's sources, side by side. It reads each one's step:
       select * from {{ churnmart.features('wow') }} as features
   A log that is not named `events` gives its features its name. Unless it gives the label, its step is a model
   of its own, so that it can be added without an edit. #}
{% macro features(study) -%}
    {%- set sources = churnmart.settings(study).sources.values() | list -%}
    (
        select *
        {%- for source in sources %}
        {{ 'from' if loop.first else 'left join' }} (
            {%- if source.role == 'events' and source.feature_prefix and target.type == 'spark' %}
            {#- Spark cannot rename columns by a pattern, so they go under the prefix, and DuckDB unpacks them. #}
            {%- set keys = ['customer_id', 'as_of'] + (['churned'] if source.is_outcome else []) %}
            select {{ keys | join(', ') }}, struct({{ churnmart.all_but(keys) }}) as {{ source.feature_prefix }}
            from ({{ churnmart.events_features(study, source) }})
            {%- elif source.role == 'events' and source.feature_prefix %}
            select columns('^(customer_id|as_of|churned|customer_value)$'), columns(
                lambda name: name not in ('customer_id', 'as_of', 'churned', 'customer_value')
            ) as "{{ source.feature_prefix }}\0"
            from ({{ churnmart.events_features(study, source) }})
            {%- elif source.role == 'events' %}
            {{ churnmart.events_features(study, source) }}
            {%- else %}
            select * from {{ source.step or ref(source.rows) }}
            {%- endif %}
        ) as {{ source.name }}_features{% if not loop.first %} using (customer_id{{ ', as_of' if source.is_dated }}){% endif %}
        {%- endfor %}
    )
{%- endmacro %}
