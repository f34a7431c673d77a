models:
  - name: stg_telecom__customers
    description: >-
      One row per row of the file. Each column is a field: the cleaned value beside the text that it
      came from.
    columns:
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: churned, description: Whether the customer churned; null where that is not known yet.}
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
      One row per row of the file, every cell as text. Simulated unless the var telecom_file names a
      file.
    columns:
      - {name: "State", description: As the file has it.}
      - {name: Account Length, description: As the file has it.}
      - {name: Area Code, description: As the file has it.}
      - {name: "Phone", description: As the file has it.}
      - {name: Int'l Plan, description: As the file has it.}
      - {name: VMail Plan, description: As the file has it.}
      - {name: VMail Message, description: As the file has it.}
      - {name: Day Mins, description: As the file has it.}
      - {name: Day Calls, description: As the file has it.}
      - {name: Day Charge, description: As the file has it.}
      - {name: Eve Mins, description: As the file has it.}
      - {name: Eve Calls, description: As the file has it.}
      - {name: Eve Charge, description: As the file has it.}
      - {name: Night Mins, description: As the file has it.}
      - {name: Night Calls, description: As the file has it.}
      - {name: Night Charge, description: As the file has it.}
      - {name: Intl Mins, description: As the file has it.}
      - {name: Intl Calls, description: As the file has it.}
      - {name: Intl Charge, description: As the file has it.}
      - {name: CustServ Calls, description: As the file has it.}
      - {name: "Churn?", description: As the file has it.}

  - name: telecom_columns
    description: One row per column of the file, with what could not be read.
    columns:
      - {name: input, description: "The file that the column belongs to: customers, events or subscriptions."}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: source_name, description: "The column, as the file spells it."}
      - {name: note, description: Why the column is no feature.}
      - {name: is_read, description: Whether the staging model reads the column.}
      - {name: missing, description: Rows without a value.}
      - {name: distinct_values, description: "Different values; for an input, counted only where the column is ignored."}
      - {name: input_rows, description: The rows of its input.}
      - {name: unreadable_share, description: The share of the filled cells that could not be read.}
      - {name: issues, description: "What went wrong in the column, with a count and an example."}

  - name: telecom_features
    description: One row per customer.
    columns:
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: churned, description: Whether the customer churned; null where that is not known yet.}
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
      - {name: as_of, description: The cutoff; null for a plain customer table.}
