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

{# 17.0 is customer 17, as a program that took ids for numbers saved them. 1.23457E+11 has lost its
   last digits to one, and cannot be read. #}
{% macro parse_id(cell) -%}
    {%- set id = 'trim(' ~ cell ~ ')' -%}
    case
        when {{ churnmart.is_among(id, '[' ~ churnmart.blank_ids() ~ ']') }} or {{ churnmart.is_error(cell) }} then null
        when not regexp_matches({{ cell }}, '^ *-?\d+([.,]\d+)?([eE]\+\d+|[.,]0+) *$') then {{ id }}
        else nullif(regexp_extract({{ id }}, '^(-?\d+)[.,]0+$', 1), '')
    end
{%- endmacro %}

{# #REF!, #VALUE! and the like, in any language: a formula that failed. #}
{% macro is_error(cell) -%}
    (starts_with({{ cell }}, '#') and regexp_full_match({{ cell }}, '#[\p{Lu}¡¿/_0]+[!?]|###+'))
{%- endmacro %}

{# `not_blank` lists the words for a blank that are values here, as NA is among regions. #}
{% macro parse_category(cell, not_blank=[]) -%}
    {%- set word = 'lower(nfc_normalize(trim(' ~ cell ~ ')))' -%}
    case
        when not ({{ churnmart.is_blank(cell) }} or {{ churnmart.is_error(cell) }})
            {%- if not_blank %} or {{ churnmart.is_among(word, churnmart.literals(not_blank | map('lower'))) }}{% endif %}
            then {{ word }}
    end
{%- endmacro %}

{# Labels that give no outcome. #}
{% macro unknown_labels() -%}
    unknown,unk,not known,not yet known,not available,not applicable,no data,missing,pending,tbd,tbc,undetermined,
    {{- '' }}undecided,undefined,unclear,unsure,too early,unbekannt,inconnu,desconocido,desconhecido,onbekend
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
