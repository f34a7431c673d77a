{# Twice the log-likelihood that is gained by giving two groups, each with its hits and rows, rates of their own. Where they
   share one it is chi-squared, and past 10.8 one time in a thousand. #}
{% macro deviance(hits, n, other_hits, other_n) -%}
    2 * (
    {%- for sign, k, size in [('', hits, n), ('+', other_hits, other_n), ('-', '%s + %s' % (hits, other_hits), '%s + %s' % (n, other_n))] %}
        {{ sign }} (
            ({{ k }}) * ln(greatest(({{ k }}) / greatest({{ size }}, 1e-9), 1e-12))
            + ({{ size }} - ({{ k }})) * ln(greatest(1 - ({{ k }}) / greatest({{ size }}, 1e-9), 1e-12))
        )
    {%- endfor %}
    )
{%- endmacro %}
