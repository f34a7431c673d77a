-- One row per study, customer and unbroken spell as a customer.
{{ churnmart.spells(ref('study_periods'), ['study', 'customer_id']) }}
