{% macro logs_steps() %}
    {{ return(execute and target.type == 'duckdb' and flags.WHICH in ['build', 'run', 'test', 'seed', 'snapshot']) }}
{% endmacro %}
