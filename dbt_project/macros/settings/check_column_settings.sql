{# A misspelt column in a setting would otherwise be passed over in silence. #}
{% macro check_column_settings(study) %}
    {% set s = churnmart.settings(study) %}
    {% set known = churnmart.feature_kinds(study) %}
    {% for setting in ['keep', 'exclude', 'allow_leaks', 'fixed_attributes', 'bin_edges', 'tenure_column', 'treatment'] if known %}
        {% for name in ([s[setting]] if s[setting] is string else s[setting] or []) if name not in known %}
            {% do churnmart.refuse(study ~ '.' ~ setting, 'names `' ~ name ~ '`, which is not a column of its features. '
                ~ 'Did you mean `' ~ churnmart.nearest(name | string, known) ~ '`?') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
