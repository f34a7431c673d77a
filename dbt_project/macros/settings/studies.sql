{# The names of the studies. The examples count only in churnmart's own project. #}
{% macro studies() %}
    {% set names = [] %}
    {% for name, given in var('churn_studies').items() %}
        {% if target.profile_name == 'churnmart_examples' or 'simulated_customers' not in (given or {}) %}
            {% do names.append(name) %}
        {% endif %}
    {% endfor %}
    {% if not names %}
        {{ exceptions.raise_compiler_error('List a study in the var churn_studies, in dbt_project.yml.') }}
    {% endif %}
    {{ return(names) }}
{% endmacro %}
