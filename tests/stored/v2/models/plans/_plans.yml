models:
  - name: plans_features
    description: One row per cutoff and customer at risk there.
    columns: []
