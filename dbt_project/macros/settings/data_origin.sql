{# Where a study's rows come from: the names of its files, its model, or the simulator. #}
{% macro data_origin(study) %}
    {% set s = churnmart.settings(study) %}
    {% set names = [] %}
    {% for file in s.sources.values() | map(attribute='file') if file %}
        {% do names.append(modules.re.split('[/\\\\]', file.path if file is mapping else file)[-1]) %}
    {% endfor %}
    {{ return(s.sources.values() | map(attribute='spark_table') | select | join(', ') or names | join(', ') or ('simulated' if s.simulated_customers
        else 'dbt model ' ~ (s.model or study ~ '_features'))) }}
{% endmacro %}
