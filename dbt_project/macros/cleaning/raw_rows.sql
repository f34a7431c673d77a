{# The rows of one of a study's sources: {{ churnmart.raw_rows('telco', 'customers') }} #}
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
            {{ churnmart.literals(fromjson(found[0][0])) }}, hive_partitioning = false, union_by_name = true, filename = '(part)'
        )
        where {{ churnmart.is_chosen('parts', 'parse_filename("(part)")') }}
    {%- endif -%}
{% endmacro %}

{% macro spark__raw_rows(study, input) %}
    {%- set s = churnmart.settings(study) %}
    {%- if execute and not s.sources[input].spark_table %}
        {%- do churnmart.refuse(study, 'needs a spark_table for its source %s to run on Spark' % input) %}
    {%- endif %}
    select * from {{ s.sources[input].spark_table }}
{% endmacro %}
