models:
  - name: stg_telecom__customers
    description: One row per row of the file, with typed values.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: state, description: The US state.}
      - {name: account_length, description: How long the account has been open.}
      - {name: area_code, description: The phone's area code.}
      - {name: intl_plan, description: Whether the customer has the international plan.}
      - {name: vmail_plan, description: Whether the customer has the voicemail plan.}
      - {name: vmail_message, description: Voicemail messages.}
      - {name: day_mins, description: Minutes called by day.}
      - {name: day_calls, description: Calls made by day.}
      - {name: day_charge, description: Charges for calls by day.}
      - {name: eve_mins, description: Minutes called in the evening.}
      - {name: eve_calls, description: Calls made in the evening.}
      - {name: eve_charge, description: Charges for calls in the evening.}
      - {name: night_mins, description: Minutes called at night.}
      - {name: night_calls, description: Calls made at night.}
      - {name: night_charge, description: Charges for calls at night.}
      - {name: intl_mins, description: Minutes called abroad.}
      - {name: intl_calls, description: Calls made abroad.}
      - {name: intl_charge, description: Charges for calls abroad.}
      - {name: cust_serv_calls, description: Calls to customer service.}

  - name: stg_telecom__raw_customers
    description: >-
      One row per row of the file. Simulated unless the var telecom_file names a
      file.

  - name: telecom_features
    description: One row per customer.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: state, description: The US state.}
      - {name: account_length, description: How long the account has been open.}
      - {name: area_code, description: The phone's area code.}
      - {name: intl_plan, description: Whether the customer has the international plan.}
      - {name: vmail_plan, description: Whether the customer has the voicemail plan.}
      - {name: vmail_message, description: Voicemail messages.}
      - {name: day_mins, description: Minutes called by day.}
      - {name: day_calls, description: Calls made by day.}
      - {name: day_charge, description: Charges for calls by day.}
      - {name: eve_mins, description: Minutes called in the evening.}
      - {name: eve_calls, description: Calls made in the evening.}
      - {name: eve_charge, description: Charges for calls in the evening.}
      - {name: night_mins, description: Minutes called at night.}
      - {name: night_calls, description: Calls made at night.}
      - {name: night_charge, description: Charges for calls at night.}
      - {name: intl_mins, description: Minutes called abroad.}
      - {name: intl_calls, description: Calls made abroad.}
      - {name: intl_charge, description: Charges for calls abroad.}
      - {name: cust_serv_calls, description: Calls to customer service.}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
