models:
  - name: shop_features
    description: One row per customer.
    columns:
      - name: plan
        description: The column plan.
      - name: calls
        description: The column calls.
      - name: spend
        description: The column spend.
      - name: age
        description: The column age.
      - name: signup
        description: The column signup.
