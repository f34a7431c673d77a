{# Checks a study's name and settings, alone and against each other. #}
{% macro check_study(study) %}
    {% if not modules.re.fullmatch('[a-z][a-z0-9_]*', study | string) %}
        {% do churnmart.refuse(study, 'needs a name of small letters, digits and underscores') %}
    {% endif %}
    {% set s = churnmart.settings(study) %}
    {% if s.offer_cost is none and s.offer_success_rate is not none %}
        {% do churnmart.refuse(study, 'needs offer_cost beside offer_success_rate') %}
    {% endif %}
    {% if (s.treatment is none) != (s.control_value is none) %}
        {% do churnmart.refuse(study, 'needs both treatment and control_value, or neither') %}
    {% endif %}
    {% set on_spark = s.sources.values() | selectattr('spark_table') | selectattr('role', 'eq', 'events') | list %}
    {% if (s.spark_table or s.spark_results or on_spark) and not (s.spark_results and on_spark and on_spark | length == s.sources | length) %}
        {% do churnmart.refuse(study, 'needs spark_results, and only logs as its sources, each with a spark_table') %}
    {% endif %}
    {% if s.model and s.outcome.is_dated %}
        {% do churnmart.refuse(study, 'takes finished features as its model, so no kind. For a log, see docs/dbt-project.md.') %}
    {% endif %}
    {% if s.generated_ids and not s.retrain %}
        {% do churnmart.refuse(study, 'needs real ids for retrain: false, to know whom the stored model trained on') %}
    {% endif %}
    {% if s.validation_share and s.validation_share + s.test_share >= 1 %}
        {% do churnmart.refuse(study, 'leaves nothing to train on: lower test_share or validation_share') %}
    {% endif %}
    {% for name, edges in s.bin_edges.items() if edges is string or edges is not sequence or edges | reject('number') | list %}
        {% do churnmart.refuse(study ~ '.bin_edges.' ~ name, 'must be a list of numbers, as in [2, 12]') %}
    {% endfor %}
    {% for source in s.sources.values() %}
        {% do churnmart.check_source(source, s.outcome, '%s.sources.%s' % (study, source.name)) %}
    {% endfor %}
    {% do churnmart.check_effect(study) %}
    {% do churnmart.check_own_refs() %}
{% endmacro %}
