{# Labels that give no outcome. #}
{% macro unknown_labels() -%}
    unknown,unk,not known,not yet known,not available,not applicable,no data,missing,pending,tbd,tbc,undetermined,
    {{- '' }}undecided,undefined,unclear,unsure,too early,unbekannt,inconnu,desconocido,desconhecido,onbekend
{%- endmacro %}
