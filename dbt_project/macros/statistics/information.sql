{# What a group of `size` rows with `hits` churners adds to the mutual information, in nats. #}
{% macro information(hits, size, churners, total) -%}
    ({% for cell, column in [(hits, churners), (size ~ ' - ' ~ hits, total ~ ' - ' ~ churners)] -%}
    case when {{ cell }} > 0
        then ({{ cell }}) / {{ total }} * ln(({{ cell }}) / {{ size }} * {{ total }} / ({{ column }}))
        else 0
    end {{ '+ ' if loop.first }}
    {%- endfor %})
{%- endmacro %}
