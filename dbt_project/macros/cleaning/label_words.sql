{# Labels as parse_label gives them. One spelling of yes or no stands for all of them. #}
{% macro label_words(labels) -%}
    {%- set words = labels | map('string') | map('lower') | list -%}
    {%- for spellings in [['yes', 'y', 'true', 't', '1'], ['no', 'n', 'false', 'f', '0']] -%}
        {%- if words | select('in', spellings) | list %}{% do words.extend(spellings) %}{% endif -%}
    {%- endfor -%}
    list_transform({{ churnmart.literals(words | unique) }}, lambda word: {{ churnmart.parse_label('word') }})
{%- endmacro %}
