{# All of a study's settings, checked, as a JSON value. #}
{% macro settings_json(study) -%}
    {%- do churnmart.check_study(study) -%}
    {%- set s = dict(churnmart.settings(study)) -%}
    {%- for source in s.sources.values() %}{% do source.update({'identity': churnmart.identity_of(source)}) %}{% endfor -%}
    {%- do s.update({
        'candidates': churnmart.candidates(study),
        'as_of': s.as_of and s.as_of | string,
        'cutoffs': s.cutoffs | map('string') | list,
    }) -%}
    cast({{ churnmart.literal(tojson(s)) }} as json)
{%- endmacro %}
