models:
  - name: stg_telco__customers
    description: One row per row of the file, with typed values.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: gender, description: female or male.}
      - {name: senior_citizen, description: "1 for a senior citizen, else 0."}
      - {name: partner, description: Whether the customer has a partner.}
      - {name: dependents, description: Whether the customer has dependents.}
      - {name: tenure, description: Months with the company.}
      - {name: phone_service, description: Whether the customer has a phone line.}
      - {name: multiple_lines, description: Whether the customer has several lines.}
      - {name: internet_service, description: "dsl, fiber optic or no."}
      - {name: online_security, description: Whether the customer takes online security.}
      - {name: online_backup, description: Whether the customer takes online backup.}
      - {name: device_protection, description: Whether the customer takes device protection.}
      - {name: tech_support, description: Whether the customer takes technical support.}
      - {name: streaming_tv, description: Whether the customer streams television.}
      - {name: streaming_movies, description: Whether the customer streams films.}
      - {name: contract, description: "month-to-month, one year or two year."}
      - {name: paperless_billing, description: Whether bills come without paper.}
      - {name: payment_method, description: How the customer pays.}
      - {name: monthly_charges, description: The monthly bill.}
      - {name: total_charges, description: All bills so far.}

  - name: stg_telco__raw_customers
    description: One row per row of the file. Simulated unless the var telco_file names a file.

  - name: telco_features
    description: One row per customer.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: gender, description: female or male.}
      - {name: senior_citizen, description: "1 for a senior citizen, else 0."}
      - {name: partner, description: Whether the customer has a partner.}
      - {name: dependents, description: Whether the customer has dependents.}
      - {name: tenure, description: Months with the company.}
      - {name: phone_service, description: Whether the customer has a phone line.}
      - {name: multiple_lines, description: Whether the customer has several lines.}
      - {name: internet_service, description: "dsl, fiber optic or no."}
      - {name: online_security, description: Whether the customer takes online security.}
      - {name: online_backup, description: Whether the customer takes online backup.}
      - {name: device_protection, description: Whether the customer takes device protection.}
      - {name: tech_support, description: Whether the customer takes technical support.}
      - {name: streaming_tv, description: Whether the customer streams television.}
      - {name: streaming_movies, description: Whether the customer streams films.}
      - {name: contract, description: "month-to-month, one year or two year."}
      - {name: paperless_billing, description: Whether bills come without paper.}
      - {name: payment_method, description: How the customer pays.}
      - {name: monthly_charges, description: The monthly bill.}
      - {name: total_charges, description: All bills so far.}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: customer_value, description: "The monthly charges, which value_per brings to a year."}
