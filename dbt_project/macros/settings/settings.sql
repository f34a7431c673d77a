{# A study's settings, with the defaults filled in: churnmart.settings('telco').horizon_days #}
{% macro settings(study) %}
    {#- A model asks dozens of times. #}
    {% set known = model.setdefault('churnmart_settings', {}) %}
    {% if study in known %}
        {{ return(known[study]) }}
    {% elif study not in var('churn_studies') %}
        {{ exceptions.raise_compiler_error('The var churn_studies has no study named ' ~ study) }}
    {% elif execute and invocation_args_dict.get('empty') %}
        {{ exceptions.raise_compiler_error("churnmart cannot run with --empty. Exclude its models and the studies'.") }}
    {% endif %}
    {% set given = var('churn_studies')[study] or {} %}
    {% do churnmart.check_settings(given, churnmart.study_setting_rules(), study) %}
    {% set s = churnmart.with_defaults(given, churnmart.study_setting_rules()) %}
    {% set sources = churnmart.sources(study, s) %}
    {% do s.update({
        'sources': {} if s.model else sources,
        'outcome': sources.values() | first,
        'active_days': s.active_days or s.horizon_days,
        'max_cutoffs': s.max_cutoffs or (24 if s.kind == 'events' else 12),
        'value_days': s.value_days or 365,
        'window_days': s.window_days | unique | sort,
    }) %}
    {% do known.update({study: s}) %}
    {{ return(s) }}
{% endmacro %}
