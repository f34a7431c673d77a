{# A number as people write it: $1,234.50, 1.234,5 €, (12), 15% (which is 15). Thousands come in
   groups, so a cell that uses the other decimal mark is null and not a hundred times too large. #}
{% macro parse_number(cell, decimal='.') -%}
    {%- set thousands = ',' if decimal == '.' else '.' -%}
    {%- set units = '\\p{Sc}|%|\\b(US|R|A|C|NZ|HK)\\$|USD|EUR|GBP|CHF|CAD|AUD|BRL|INR|JPY|SEK|NOK|DKK|PLN|kr\\.?|zł' -%}
    {%- set bare -%}
        regexp_replace(
            trim(translate(regexp_replace({{ cell }}, '{{ units }}', '', 'g'), '−０１２３４５６７８９．，', '-0123456789.,')),
            '^\((.*)\)$|^(.*)-$|^- *(.*)$', '-\1\2\3'
        )
    {%- endset -%}
    {%- set separator = "[" ~ thousands ~ "''’\\p{Zs}]" -%}
    {%- set pattern -%}
        [-+]?([1-9]\d{0,2}(({{ separator }}\d{2})*({{ separator }}\d{3})+)|\d*)([{{ decimal }}]\d*)?([eE][-+]?\d{1,2})?
    {%- endset -%}
    {%- set plain = cell if decimal == '.' else "replace(" ~ cell ~ ", ',', '.')" -%}
    case
        when isfinite(try_cast({{ plain }} as double)) and not contains({{ cell }}, '_')
            {%- if decimal == ',' %} and not contains({{ cell }}, '.'){% endif %}
            then try_cast({{ plain }} as double)
        when regexp_full_match({{ bare }}, '{{ pattern }}')
            then try_cast(replace(regexp_replace({{ bare }}, '{{ separator }}', '', 'g'), ',', '.') as double)
    end
{%- endmacro %}
