{# The rows of one of a study's inputs: {{ churnmart.raw_rows('telco', 'customers') }} #}
{% macro raw_rows(study, input) %}
    {{- return(adapter.dispatch('raw_rows', 'churnmart')(study, input)) -}}
{% endmacro %}

{% macro default__raw_rows(study, input) %}
    {%- set s, listing = churnmart.settings(study), ref('input_files') -%}
    {%- if not (execute and load_relation(listing)) -%}
        select null as unread
    {%- else -%}
        {%- set found = run_query('select to_json(files), to_json(columns) from ' ~ listing
            ~ ' where study = ' ~ churnmart.literal(study) ~ ' and input = ' ~ churnmart.literal(input)) -%}
        {%- if not found %}{% do churnmart.refuse_missing_input(study, input, s) %}{% endif -%}
        select {% for name in fromjson(found[0][1]) %}{{ churnmart.identifier(name) }}{{ ', ' if not loop.last }}{% endfor %}
        from read_parquet(
            {{ churnmart.literals(fromjson(found[0][0])) }}, hive_partitioning = false, filename = '(part)'
        )
        where {{ churnmart.is_chosen('parts', 'parse_filename("(part)")') }}
    {%- endif -%}
{% endmacro %}

{% macro refuse_missing_input(study, input, s) %}
    {% if s.spark_results %}
        {% do churnmart.refuse(study, "is built on Spark, so its folder of models needs the config "
            ~ "+enabled: \"{{ target.type == 'spark' }}\". See docs/scale.md.") %}
    {% endif %}
    {% do churnmart.refuse(study, 'needs the setting ' ~ input ~ '_file.') %}
{% endmacro %}
