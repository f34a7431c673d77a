-- One row per table of churn.duckdb, with its comments. Every tested model is an ancestor of this
-- one, so a failed test stops the publishing.
-- depends_on: {{ ref('export_changes') }}
{% set tables = {} %}
{% for name in [
    'studies', 'column_roles', 'data_issues', 'segment_risk', 'feature_importance', 'churn_reasons',
    'customer_scores', 'call_list', 'score_reasons', 'predictions', 'model_metrics', 'leaderboard',
    'confusion_matrix', 'classification_report', 'model_coefficients', 'threshold_metrics', 'calibration', 'lift',
    'model_checks', 'customer_movements', 'churn_by_period', 'mrr_movements', 'cohort_retention', 'survival_curves',
    'score_history', 'score_outcomes', 'feature_drift', 'scoring_models', 'thresholds', 'check_facts',
    'customer_forecasts', 'forecast_metrics', 'forecast_totals', 'forecast_history', 'win_back_list',
    'campaign_assignments', 'campaign_results', 'uplift_curve', 'segment_movements', 'churn_changes', 'risk_rules',
] %}
    {% do tables.update({name: (ref(name), none)}) %}
{% endfor %}
{% for study in churnmart.studies() %}
    {% do tables.update({study ~ '_features': (churnmart.features_ref(study), study)}) %}
    {% for name in churnmart.settings(study).publish %}
        {% if name in tables %}
            {% do churnmart.refuse(study ~ '.publish', 'names ' ~ name ~ ', which is published already') %}
        {% endif %}
        {% do tables.update({name: (ref(name), study)}) %}
    {% endfor %}
{% endfor %}

{% for name, (relation, study) in tables.items() %}
    {{ churnmart.describe_table(name, relation, study) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
