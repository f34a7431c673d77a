{# {{ churnmart.label('Churn', churned=['yes'], stayed=['no']) }}
   A blank label is an outcome not known yet, unless `blank_stayed`, and so is `unknown`. Any other that is not
   `churned` means the customer stayed; `stayed` lists the expected ones, so that a new word for churn cannot pass. #}
{% macro label(column, churned, stayed=[], blank_stayed=false) -%}
    {%- set text = churnmart.cell_text(column) -%}
    {%- set word, unknown = churnmart.parse_label(text), churnmart.unknown_labels().split(',') | reject('in', churned) | list -%}
    {%- set value -%}
        case
            when {{ churnmart.is_blank(text) }} then {{ 'false' if blank_stayed else 'null' }}
            when not {{ churnmart.is_among(word, churnmart.literals(unknown)) }}
                then list_contains({{ churnmart.label_words(churned) }}, {{ word }})
        end
    {%- endset -%}
    {%- set is_new %}not list_contains({{ churnmart.label_words(churned + stayed) }}, {{ word }}){% endset -%}
    {{ churnmart.field(column, 'label', value, missing=unknown, note='the label', is_new=is_new) }}
{%- endmacro %}
