{# A study's settings, with the defaults filled in: churnmart.settings('telco').horizon_days #}
{% macro settings(study) %}
    {% if study not in var('churn_studies') %}
        {{ exceptions.raise_compiler_error('The var churn_studies has no study named ' ~ study) }}
    {% endif %}
    {% if execute and invocation_args_dict.get('empty') %}
        {{ exceptions.raise_compiler_error("churnmart cannot run with --empty. Exclude its models and the studies'.") }}
    {% endif %}
    {% set given = var('churn_studies')[study] or {} %}
    {% set resolved = churnmart.with_defaults(given, churnmart.study_setting_rules()) %}
    {% set main_file = resolved.kind ~ '_file' %}
    {% do resolved.update({
        main_file: var(study ~ '_file', none) or resolved.get(main_file),
        'active_days': resolved.active_days or resolved.horizon_days,
    }) %}
    {{ return(resolved) }}
{% endmacro %}

{% macro with_defaults(given, rules) %}
    {% set resolved = {} %}
    {% for name, (default, _) in rules.items() %}
        {% do resolved.update({name: default if given.get(name) is none else given[name]}) %}
    {% endfor %}
    {{ return(resolved) }}
{% endmacro %}

{# The default candidates and the study's own. `name: false` takes one out. #}
{% macro candidates(study) %}
    {% set listed = churnmart.default_candidates() %}
    {% do listed.update(churnmart.settings(study).candidates) %}
    {% set resolved = {} %}
    {% for name, given in listed.items() if given is not false %}
        {% set rules = churnmart.candidate_setting_rules() %}
        {% do churnmart.check_settings(given or {}, rules, study ~ '.candidates.' ~ name) %}
        {% set candidate = churnmart.with_defaults(given or {}, rules) %}
        {% do candidate.update({'classifier': candidate.classifier or name}) %}
        {% do resolved.update({name: candidate}) %}
    {% endfor %}
    {{ return(resolved) }}
{% endmacro %}

{# All of a study's settings, checked, as a JSON value. #}
{% macro settings_json(study) -%}
    {%- do churnmart.check_study(study) -%}
    {%- set s = churnmart.settings(study) -%}
    {%- do s.update({
        'candidates': churnmart.candidates(study),
        'as_of': s.as_of and s.as_of | string,
        'cutoffs': s.cutoffs | map('string') | list,
    }) -%}
    cast({{ churnmart.literal(tojson(s)) }} as json)
{%- endmacro %}

{# One setting out of a row's JSON: {{ churnmart.setting('bins', 'integer') }} #}
{% macro setting(name, type) -%}
    cast(settings -> '{{ name }}' as {{ type }})
{%- endmacro %}

{# Some settings as columns, to join to many rows. Reading the JSON again for each would be slow.
       inner join {{ churnmart.study_settings(bins='integer') }} using (study) #}
{% macro study_settings() -%}
    (
        select study{% for name, type in kwargs.items() %}, {{ churnmart.setting(name, type) }} as {{ name }}{% endfor %}
        from {{ ref('study_settings') }}
    ) as settings
{%- endmacro %}
