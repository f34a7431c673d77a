-- One row per column of the file, with what could not be read.
{{ churnmart.audit('customers', ref('stg_telecom__raw_customers'), ref('stg_telecom__customers')) }}
