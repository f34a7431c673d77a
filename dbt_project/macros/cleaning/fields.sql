{# A staging model reads each column of its raw table, aliased `raw`, with one of these:
       {{ churnmart.number('TotalCharges', blank='zero') }} as total_charges
   Each gives a field: the value beside the text that it came from. `cleaned` takes the values
   and `audit` counts what went wrong, so the one line is all there is to edit.

   `churnmart init` renders the macros of this folder too, so they keep to plain Jinja. #}
{% macro field(column, kind, value, blank='null', missing=[], note=none, zone=none) -%}
    {%- if blank not in ['null', 'zero', 'drop', 'open'] -%}
        {{ exceptions.raise_compiler_error("blank must be 'null', 'zero' or 'drop', not " ~ blank) }}
    {%- endif -%}
    {{ adapter.dispatch('field', 'churnmart')(column, kind, value, blank, missing, note, zone) }}
{%- endmacro %}

{% macro default__field(column, kind, value, blank, missing, note, zone) -%}
    struct_pack(
        {% if value %}value := {{ value }},{% endif %}
        {% if blank in ['drop', 'open'] %}is_required := true,{% elif blank == 'zero' %}is_zero := true,{% endif %}
        cell := {{ churnmart.cell(column) if column else 'cast(null as varchar)' }},
        header := cast({{ churnmart.literal(column) }} as varchar),
        kind := '{{ kind }}',
        if_blank := '{{ blank }}',
        missing := {{ churnmart.literals(missing) }},
        note := cast({{ churnmart.literal(note) }} as varchar)
    )
{%- endmacro %}

{% macro cell(column) -%}
    raw.{{ churnmart.identifier(column) }}
{%- endmacro %}

{# The id stays text, so 007 and 7 are two customers. A row without one is dropped. #}
{% macro id(column) -%}
    {{ churnmart.field(column, 'id', churnmart.parse_id(churnmart.cell(column)), 'drop', note='the customer id') }}
{%- endmacro %}

{% macro row_id() -%}
    {{ churnmart.field(none, 'id', 'cast(row_number() over () as varchar)', note='row numbers, as ids') }}
{%- endmacro %}

{# A blank label is an outcome not known yet, unless `blank_stayed`, and so is `unknown`. Any other that is not
   `churned` means the customer stayed; `stayed` lists the expected ones, so that a new word for churn cannot pass. #}
{% macro label(column, churned, stayed=[], blank_stayed=false) -%}
    {%- set cell, word = churnmart.cell(column), churnmart.parse_label(churnmart.cell(column)) -%}
    {%- set unknown = churnmart.unknown_labels().split(',') | reject('in', churned) | list -%}
    {%- set value -%}
        case
            when {{ churnmart.is_blank(cell) }} then {{ 'false' if blank_stayed else 'null' }}
            when not {{ churnmart.is_among(word, churnmart.literals(unknown)) }}
                then list_contains({{ churnmart.label_words(churned) }}, {{ word }})
        end
    {%- endset -%}
    struct_insert(
        {{ churnmart.field(column, 'label', value, missing=unknown, note='the label') }},
        is_new := not list_contains({{ churnmart.label_words(churned + stayed) }}, {{ word }})
    )
{%- endmacro %}

{# Yes or no, however it is spelt. #}
{% macro flag(column) -%}
    {%- set value = 'try_cast(' ~ churnmart.parse_label(churnmart.cell(column)) ~ ' as boolean)' -%}
    {{ churnmart.field(column, 'flag', value) }}
{%- endmacro %}

{% macro category(column, not_blank=[]) -%}
    {{ churnmart.field(column, 'category', churnmart.parse_category(churnmart.cell(column), not_blank)) }}
{%- endmacro %}

{# Text to show as it is written, such as a name. #}
{% macro text(column) -%}
    {{ churnmart.field(column, 'text', "nullif(trim(" ~ churnmart.cell(column) ~ "), '')") }}
{%- endmacro %}

{# A blank stays null, becomes 'zero' or will 'drop' its row. `missing` adds words for a blank. #}
{% macro number(column, decimal='.', blank='null', missing=[]) -%}
    {%- set cell = churnmart.cell(column) -%}
    {%- set value = churnmart.parse_number(cell, decimal) -%}
    {%- if blank == 'zero' -%}
        {%- set is_blank = churnmart.is_blank(cell, churnmart.literals(missing)) -%}
        {%- set value = 'coalesce(' ~ value ~ ', case when ' ~ is_blank ~ ' then 0 end)' -%}
    {%- endif -%}
    {{ churnmart.field(column, 'number', value, blank, missing) }}
{%- endmacro %}

{% macro timestamp(column, format=none, zone='UTC', blank='null', missing=[]) -%}
    {%- set value = churnmart.parse_timestamp(churnmart.cell(column), format, zone) -%}
    {{ churnmart.field(column, 'timestamp', value, blank, missing, zone=zone) }}
{%- endmacro %}

{# blank='open' is for an end date: a blank is fine, but one that cannot be read drops its row. #}
{% macro date(column, format=none, zone='UTC', blank='null', missing=[]) -%}
    {%- set value = churnmart.parse_timestamp(churnmart.cell(column), format, zone) -%}
    {{ churnmart.field(column, 'date', 'cast(' ~ value ~ ' as date)', blank, missing) }}
{%- endmacro %}

{% macro ignore(column, reason) -%}
    {{ churnmart.field(column, 'ignored', none, note=reason) }}
{%- endmacro %}
