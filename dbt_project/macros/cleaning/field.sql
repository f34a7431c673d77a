{# What every reading macro ends in. It gives the plain value, and notes in the model's `meta` how the
   column is read, so that the one line also serves `readable`, the audit and live scoring.
   `churnmart init` renders the macros of this folder too, so they keep to plain Jinja. #}
{% macro field(column, kind, value, blank='null', missing=[], note=none, is_new='false') -%}
    {%- if blank not in ['null', 'zero', 'drop', 'open'] -%}
        {{ exceptions.raise_compiler_error("blank must be 'null', 'zero' or 'drop', not " ~ blank) }}
    {%- endif -%}
    {%- set is_blank = churnmart.is_blank(churnmart.cell_text(column), missing) if column else 'false' -%}
    {%- do config(meta={'churnmart_field_' ~ local_md5(value): {
        'header': column, 'kind': kind, 'value': value, 'blank': blank, 'note': note, 'is_blank': is_blank, 'is_new': is_new
    }}) -%}
    {% if blank == 'zero' %}{{ churnmart.or_zero(value, is_blank) }}{% else %}{{ value }}{% endif %}
{%- endmacro %}
