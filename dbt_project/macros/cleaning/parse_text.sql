{# Whether a cell is empty, or says so in the usual ways or in the list `missing`. #}
{% macro is_blank(cell, missing=none) -%}
    {%- set word = 'lower(trim(' ~ cell ~ '))' -%}
    ({{ cell }} is null or {{ churnmart.is_among(word, '[' ~ churnmart.blank_words() ~ ']') }}
    {%- if missing %} or {{ churnmart.is_among(word, missing) }}{% endif %})
{%- endmacro %}

{# DuckDB plans IN and list_contains as a join, which it runs even for a column that nobody selects.
   A plain function it runs once for each different value. #}
{% macro is_among(value, list) -%}
    list_position({{ list }}, {{ value }}) is not null
{%- endmacro %}

{% macro blank_words() -%}
    '', '-', '--', '?', 'na', 'n/a', 'n.a.', '#n/a', 'nan', 'null', '\n'
{%- endmacro %}

{# Case matters here: `Na` and `Nan` may be somebody's id. #}
{% macro blank_ids() -%}
    '', '-', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'NULL', 'null', '\N', 'NA'
{%- endmacro %}

{% macro parse_id(cell) -%}
    case when not {{ churnmart.is_among('trim(' ~ cell ~ ')', '[' ~ churnmart.blank_ids() ~ ']') }} then trim({{ cell }}) end
{%- endmacro %}

{% macro parse_category(cell) -%}
    case when not {{ churnmart.is_blank(cell) }} then lower(nfc_normalize(trim({{ cell }}))) end
{%- endmacro %}

{# `True.` is `true`, and `1.0` is `1`. #}
{% macro parse_label(cell) -%}
    regexp_replace({{ churnmart.parse_category(cell) }}, '[.,]0*$', '')
{%- endmacro %}

{# Labels as parse_label gives them. One spelling of yes or no stands for all of them. #}
{% macro label_words(labels) -%}
    {%- set words = labels | map('string') | map('lower') | list -%}
    {%- for spellings in [['yes', 'y', 'true', 't', '1'], ['no', 'n', 'false', 'f', '0']] -%}
        {%- if words | select('in', spellings) | list %}{% do words.extend(spellings) %}{% endif -%}
    {%- endfor -%}
    list_transform({{ churnmart.literals(words | unique) }}, lambda word: {{ churnmart.parse_label('word') }})
{%- endmacro %}
