-- One row per customer, day and combination of categories. The features count the different ones.
{{ config(materialized='by_day') }}

{{ churnmart.day_values(ref('firm_events'), ['action']) }}
