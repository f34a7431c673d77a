-- One row per column of each file, with what could not be read.
{% if churnmart is not defined %}
    {{ exceptions.raise_compiler_error('The churnmart dbt package is missing. Run `churnmart deps`.') }}
{% endif %}

{{ churnmart.audit('events', ref('stg_shop__raw_events'), ref('stg_shop__events')) }}
union all by name
{{ churnmart.audit_calendar(ref('shop_calendar')) }}
