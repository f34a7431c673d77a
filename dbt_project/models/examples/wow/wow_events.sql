-- One row per snapshot, with its hour, weekday, month and the gap to the avatar's previous one.
{{ config(materialized='view') }}

{{ churnmart.events('wow', churnmart.cleaned(ref('stg_wow__events'))) }}
