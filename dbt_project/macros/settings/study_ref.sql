{# One of a study's models, or the files that Spark made of it. #}
{% macro study_ref(study, name) %}
    {% if churnmart.settings(study).spark_results and target.type != 'spark' %}
        {{ return('(%s)' % churnmart.raw_rows(study, name)) }}
    {% endif %}
    {{ return(ref(name)) }}
{% endmacro %}
