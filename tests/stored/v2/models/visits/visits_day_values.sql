-- One row per customer, day and combination of the categories among the log's measures.
{{ churnmart.day_values('visits') }}
