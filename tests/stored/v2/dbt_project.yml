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
        blend: false
    visits:
      kind: events
      events_file: simulated_events.csv
      horizon_days: 60
      sources:
        events:
          measures:
            net_amount: number
            action_its_odd:
              column: action
              value: it's {{ odd }}
            action_order:
              column: action
              value: order
            action: category
            units: number
    plans:
      kind: subscriptions
      subscriptions_file: simulated_subscriptions.csv
      horizon_days: 90
      sources:
        subscriptions:
          measures:
            seats: term
            plan: term
      candidates:
        blend: false
