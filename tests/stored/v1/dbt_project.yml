name: churn_project
profile: churn_project
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false
  # A model of yours never takes the place of churnmart's model of the same name.
  require_ref_searches_node_package_before_root: true

models:
  churn_project:
    shop:
      +materialized: table

# Each study's settings: see docs/settings.md of churnmart. A relative path starts in this folder.
    visits:
      +materialized: table
    plans:
      +materialized: table
vars:
  churn_studies:
    shop:
      kind: customers
      customers_file: simulated_customers.csv
      candidates:
        logistic_regression: false
    visits:
      kind: events
      events_file: simulated_events.csv
      horizon_days: 60
      candidates:
        blend: false
    plans:
      kind: subscriptions
      subscriptions_file: simulated_subscriptions.csv
      horizon_days: 90
      candidates:
        blend: false
