{# One row per row of a study and feature: `number` for numbers and dates, `category` for the rest.
   `rows` is a relation to join by customer and cutoff; its columns come along. #}
{% macro feature_values(study, rows, carried) %}
    {%- set kinds = churnmart.feature_kinds(study) %}
    {%- do churnmart.check_column_settings(study) %}
    {%- for is_text in [true, false] %}
    {%- set names = [] %}
    {%- set values = [] %}
    {%- for name, kind in kinds.items() if (kind == 'text') == is_text %}
        {%- set column = 'features.' ~ churnmart.identifier(name) %}
        {%- do names.append(name) %}
        {%- do values.append({
            'text': 'cast(' ~ column ~ ' as varchar)',
            'date': 'epoch(' ~ column ~ ') / 86400',
            'number': 'cast(' ~ column ~ ' as double)'}[kind]) %}
    {%- endfor %}
    select
        feature,
        {{ 'value' if is_text else 'cast(null as varchar)' }} as category,
        {{ 'cast(null as double)' if is_text else 'case when isfinite(value) then value + 0 end' }} as number,
        {{ carried | join(', ') }}
    from (
        select
            unnest({{ churnmart.literals(names) }}) as feature,
            unnest(cast([{{ values | join(', ') }}] as {{ 'varchar' if is_text else 'double' }}[])) as value,
            {% for column in carried %}flags.{{ column }}, {% endfor %}
        from ({{ churnmart.keyed_features(study) }}) as features
        inner join {{ rows }} as flags
            on flags.study = '{{ study }}'
            and features.customer_id = flags.customer_id
            and features.as_of is not distinct from flags.as_of
    )
    {{ 'union all' if loop.first }}
    {%- endfor %}
{% endmacro %}
