{% macro refuse_missing_input(study, input, s) %}
    {% if s.spark_results %}
        {% do churnmart.refuse(study, "is built on Spark, so its folder of models needs the config "
            ~ "+enabled: \"{{ target.type == 'spark' }}\". See docs/spark.md.") %}
    {% endif %}
    {% do churnmart.refuse(study, 'needs the setting %s.' % ('%s_file' if input in churnmart.roles() else 'sources.%s.file') % input) %}
{% endmacro %}
