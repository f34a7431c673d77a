-- One row per event, with its hour, weekday, month and the gap to the customer's previous one.
{{ config(materialized='view') }}

{{ churnmart.events('visits', churnmart.cleaned(ref('stg_visits__events'))) }}
