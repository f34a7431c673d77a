{# A study's sources by name, each with its role, file, measures and the names of its models. The first gives
   the label: the first whose role is the study's kind. <role>_file is the file of a source named as its role. #}
{% macro sources(study, s) %}
    {% set listed, found = {}, {} %}
    {% for role in churnmart.roles() if s[role ~ '_file'] %}
        {% do listed.update({role: churnmart.with_defaults({'role': role}, churnmart.source_setting_rules())}) %}
    {% endfor %}
    {% for name, given in s.sources.items() %}
        {% set role = (given or {}).get('role', name) if given is mapping else name %}
        {% do churnmart.check_settings(given or {}, churnmart.source_setting_rules(), '%s.sources.%s' % (study, name)) %}
        {% do churnmart.check_settings({'role': role}, churnmart.source_setting_rules(), '%s.sources.%s' % (study, name)) %}
        {% do listed.update({name: churnmart.with_defaults(dict(given or {}, role=role), churnmart.source_setting_rules())}) %}
    {% endfor %}
    {% set outcome = listed.items() | selectattr('1.role', 'eq', s.kind) | map('first') | first | default(s.kind) %}
    {% do listed.setdefault(outcome, churnmart.with_defaults({'role': s.kind}, churnmart.source_setting_rules())) %}
    {% for name in [outcome] + listed | reject('eq', outcome) | list %}
        {% set source, role = listed[name], churnmart.roles()[listed[name].role] %}
        {% set is_named, is_outcome = name != source.role, name == outcome %}
        {% set prefix = '%s_%s' % (study, name) if is_named else study %}
        {% do found.update({name: dict(role, **source)}) %}
        {% do found[name].update({
            'name': name,
            'is_outcome': is_outcome,
            'file': is_outcome and var(study ~ '_file', none) or source.file or s.get(name ~ '_file'),
            'spark_table': source.spark_table or (s.spark_table if is_outcome else none),
            'staging': 'stg_%s__%s' % (study, name),
            'prefix': prefix,
            'rows': '%s_%s' % (prefix, role.rows),
            'calendar': '%s_%s' % (study if is_outcome else prefix, 'calendar' if is_outcome or is_named else 'usage_calendar'),
            'step_model': role.step and is_named and not is_outcome and '%s_%s' % (prefix, role.step),
            'feature_prefix': name ~ '_' if is_named and source.role == 'events' else '',
        }) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
