models:
  - name: plans_features
    description: One row per cutoff and customer at risk there.
    columns:
      - name: plan
        description: The plan of the newest running subscription.
      - name: seats
        description: The seats of the newest running subscription.
