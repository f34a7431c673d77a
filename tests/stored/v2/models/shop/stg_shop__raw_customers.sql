-- One row per row of the study's source customers, whose path is in dbt_project.yml.
{{ config(materialized='view') }}
{% if churnmart is not defined %}
    {{ exceptions.raise_compiler_error('The churnmart dbt package is missing. Run `churnmart deps`.') }}
{% endif %}

{{ churnmart.raw_rows('shop', 'customers') }}
