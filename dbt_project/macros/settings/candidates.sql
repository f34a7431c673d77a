{# The default candidates and the study's own. `name: false` takes one out. #}
{% macro candidates(study) %}
    {% set listed = churnmart.default_candidates(churnmart.settings(study).kind) %}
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
