name: churn_project
profile: churn_project
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false
  # A model of yours never takes the place of churnmart's model of the same name.
  require_ref_searches_node_package_before_root: true

models:
  churn_project:
    firm:
      +materialized: table

# Each study's settings: see docs/settings.md of churnmart. A relative path starts in this folder.
    shop:
      +materialized: table
vars:
  churn_studies:
    firm:
      kind: subscriptions
      subscriptions_file: simulated_subscriptions.csv
      events_file: simulated_events.csv
      customers_file: simulated_customers.csv
      horizon_days: 120
      as_of: 2024-12-15
    # The web shop.
    shop:
      kind: events
      events_file: simulated_events.csv
      horizon_days: 90
