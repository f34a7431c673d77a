{# Checks a study's name and settings, alone and against each other. #}
{% macro check_study(study) %}
    {% if not modules.re.fullmatch('[a-z][a-z0-9_]*', study | string) %}
        {% do churnmart.refuse(study, 'needs a name of small letters, digits and underscores') %}
    {% endif %}
    {% do churnmart.check_settings(var('churn_studies')[study] or {}, churnmart.study_setting_rules(), study) %}
    {% set s = churnmart.settings(study) %}
    {% if (s.offer_cost is none) != (s.offer_success_rate is none) %}
        {% do churnmart.refuse(study, 'needs both offer_cost and offer_success_rate, or neither') %}
    {% endif %}
    {% if (s.spark_table or s.spark_results) and not (s.spark_table and s.spark_results and s.kind == 'events') %}
        {% do churnmart.refuse(study, 'needs spark_table, spark_results and kind: events together') %}
    {% endif %}
    {% if s.model and s.kind != 'customers' %}
        {% do churnmart.refuse(study, 'takes finished features as its model, so no kind. For a log, see docs/your-data.md.') %}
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
    {% do churnmart.check_own_refs() %}
{% endmacro %}

{# A misspelt column in a setting would otherwise be passed over in silence. #}
{% macro check_column_settings(study) %}
    {% set s = churnmart.settings(study) %}
    {% set known = churnmart.feature_kinds(study) %}
    {% for setting in ['keep', 'exclude', 'allow_leaks', 'fixed_attributes', 'bin_edges', 'tenure_column'] if known %}
        {% for name in ([s[setting]] if s[setting] is string else s[setting] or []) if name not in known %}
            {% do churnmart.refuse(study ~ '.' ~ setting, 'names `' ~ name ~ '`, which is not a column of its features. '
                ~ 'Did you mean `' ~ churnmart.nearest(name | string, known) ~ '`?') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{# By default, dbt lets a project's model take the place of a package's model of the same name. #}
{% macro check_own_refs() %}
    {% for node in (graph.nodes.values() if execute else []) if node.package_name == 'churnmart' %}
        {% for parent in node.depends_on.nodes if parent.split('.')[1] != 'churnmart'
            and 'model.churnmart.' ~ parent.split('.')[2] in graph.nodes %}
            {{ exceptions.raise_compiler_error(parent ~ " would replace churnmart's model of that name. Set the flag "
                ~ 'require_ref_searches_node_package_before_root: true in dbt_project.yml.') }}
        {% endfor %}
    {% endfor %}
{% endmacro %}
