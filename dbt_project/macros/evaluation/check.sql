{# One row of model_checks. `finding` is the arguments of a printf, and `advice` follows it where
   `problem` holds. A check whose figures are null does not apply, and has no message. #}
{% macro check(name, problem, finding, advice='', status="'warn'") -%}
    struct_pack(
        check_name := '{{ name }}',
        status := if({{ problem }}, {{ status }}, 'ok'),
        message := printf({{ finding }}) || if({{ problem }}, {{ churnmart.literal(' ' ~ advice if advice else '') }}, '')
    )
{%- endmacro %}
