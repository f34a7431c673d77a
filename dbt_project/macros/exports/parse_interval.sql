{# `year`, `Annual`, `P1Y`, `12 months` and `pro_yearly` are 12. A year has 52 weeks or 365 days, and a
   lifetime never ends. #}
{% macro parse_interval(cell) -%}
    {%- set text %}' ' || regexp_replace(lower(regexp_replace({{ cell }}, '([a-z])([A-Z])', '\1 \2', 'g')), '[^\pL\d]+', ' ', 'g') || ' '{% endset -%}
    {%- set counts = {'one': 1, 'two': 2, 'three': 3, 'four': 4, 'six': 6, 'twelve': 12} -%}
    list_transform([regexp_replace(regexp_replace({{ text }}, ' (1|3|6|12|24|36)m ', ' \1 months '), ' ([123])y ', ' \1 years ')], lambda text: case
        {%- for words, months in [
            ('life ?time|one ?(time|off)|once|perpetual', "'infinity'::double"),
            ('(semi|bi) ?annual[a-z]*|half ?year[a-z]*|halbjährlich|semestr[a-z]+', 6),
            ('biennial[a-z]*', 24), ('triennial[a-z]*', 36), ('bi ?monthly|bimestral', 2), ('bi ?weekly|fortnight[a-z]*', '24 / 52'),
        ] %}
        when regexp_matches(text, ' ({{ words }}) ') then {{ months }}
        {%- endfor %}
        {%- for words, letter, months in [
            ('years?|yrs?|yearly|annual[a-z]*|annum|anual|annuel[a-z]*|jahr[a-z]*|jährlich', 'y', 12),
            ('quarters?|qtr|quarterly|quartal[a-z]*|vierteljährlich|trimestr[a-z]+', 'q', 3),
            ('months?|mos?|mths?|monthly|monat[a-z]*|mensual|mensal|mensuel[a-z]*', 'm', 1),
            ('weeks?|wks?|weekly|wöchentlich|semanal', 'w', '12 / 52'),
            ('days?|daily', 'd', '12 / 365'),
        ] %}
        when regexp_matches(text, '[ \d]({{ words }}) |^ (p?\d+ ?)?{{ letter }} $') then {{ months }} * coalesce(
            try_cast(regexp_extract(text, '(\d+)(nd|rd|th)? ?(?:(?:years?|yrs?|quarters?|months?|mos?|mths?|weeks?|wks?|days?) |{{ letter }} $)', 1) as double),
            map {{ counts }}[regexp_extract(text, ' ({{ counts | join('|') }}) ({{ words }}) ', 1)],
            1
        )
        {%- endfor %}
    end)[1]
{%- endmacro %}
