models:
  - name: visits_features
    description: One row per cutoff and customer at risk there.
    columns: []
