{# Whether a reason for cancelling says that the money could not be collected. #}
{% macro means_failed_payment(reason) -%}
    regexp_matches({{ reason }}, '{{ [
        '(payment|card|billing|charge).*(fail|declin|error|expired|retr|disput)', '(fail|declin|missed|expired).*(payment|card|charge)',
        'dunning', 'involuntary', 'delinquen', 'non.?payment', 'not.?paid', 'unpaid', 'past.?due', 'no.?card', 'insufficient.funds',
    ] | join('|') }}')
{%- endmacro %}
