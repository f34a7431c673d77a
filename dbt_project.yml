name: churnmart
version: "0.2.0"
require-dbt-version: ">=1.12.0"
profile: churnmart_examples

# Even a disabled example would collide with a user's model of the same name.
model-paths: >-
  {% set paths = [] -%}
  {% for layer in ['staging', 'intermediate', 'ml', 'marts', 'publish'] -%}
  {% do paths.append('dbt_project/models/' ~ layer) -%}
  {% endfor -%}
  {% for study in var('churn_studies', ['telco', 'telecom', 'wow', 'saas']) if target.profile_name == 'churnmart_examples' -%}
  {% do paths.append('dbt_project/models/examples/' ~ study) -%}
  {% endfor -%}
  {{ paths | as_native }}
macro-paths: [dbt_project/macros]
test-paths: []
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

# Which models and tests have passed since the last publication, over any number of commands.
on-run-start: "{{ churnmart.log_start() }}"
on-run-end: "{{ churnmart.log_results(results) }}"

models:
  churnmart:
    +materialized: table
    # Spark runs only a study's own models.
    +enabled: "{{ (target.type != 'spark') | as_bool }}"
    # Apart from the user's own tables, which may have the same names.
    +schema: "{{ (none if target.profile_name == 'churnmart_examples' else 'churnmart') | as_native }}"
    # All that needs a trained model.
    state: {+tags: ml}
    training: {+tags: ml}
    scoring: {+tags: ml}
    forecasting: {+tags: ml}
    campaigns: {+tags: ml}
    value: {+tags: ml}
    evaluation: {+tags: ml}
    scores: {+tags: ml}
    exports: {+tags: ml}
    release: {+tags: ml}

# They check churnmart's rules, not a user's data: dbt test --select test_type:unit --vars 'unit_tests: true'
unit_tests:
  churnmart:
    +enabled: "{{ var('unit_tests', false) | as_bool }}"

vars:
  churn_studies:
    telco:
      simulated_customers: 7043
      churn_definition: The customer left the company within the last month.
      label_period_days: 30
      value_per: month
      tenure_column: tenure
      tenure_unit: months
      threshold: 0.5
      churn_weight: 2
      bin_edges:
        tenure: [2, 12]
        monthly_charges: [20, 50]
      candidates:
        logistic_unscaled:
          classifier: logistic_regression
          scale: false
        logistic_small:
          classifier: logistic_regression
          scale: false
          features: [contract, tenure, monthly_charges]
        charges:
          classifier: logistic_regression
          features: [total_charges, monthly_charges]
        charges_undersampled:
          classifier: logistic_regression
          features: [total_charges, monthly_charges]
          resample: under
        charges_oversampled:
          classifier: logistic_regression
          features: [total_charges, monthly_charges]
          resample: over

    telecom:
      simulated_customers: 3333
      churn_definition: The customer closed their account.
      threshold: 0.5
      folds: 10
      exclude: [state, area_code]
      candidates:
        blend: false
        random_forest:
          params: {n_estimators: 50}
        gradient_boosting: {}

    wow:
      kind: events
      simulated_customers: 1500
      sources:
        events: {measures: {zone: category}}
      active_days: 60
      min_events: 11
      gap_days: 31
      horizon_days: 61
      cutoffs: [2008-03-01, 2008-04-01, 2008-06-01, 2008-07-02, 2008-09-30]
      threshold: 0.5
      publish: [wow_sessions]
      candidates:
        levels_knn:
          classifier: k_nearest_neighbors
          features: &levels [min_level, max_level, in_guild]
          grid: {n_neighbors: [1, 10]}
        levels_knn_interactions:
          classifier: k_nearest_neighbors
          features: *levels
          grid: {n_neighbors: [1, 10]}
          interactions: true
        levels_logistic:
          classifier: logistic_regression
          features: *levels
        levels_logistic_interactions:
          classifier: logistic_regression
          features: *levels
          interactions: true

    saas:
      kind: subscriptions
      simulated_customers: 1200
      sources:
        subscriptions: {measures: {plan: term, seats: term, billing_months: term}}
      horizon_days: 90
      grace_days: 7
      offer_cost: 20
      offer_success_rate: 0.25
