{# The names of a dated study's models whose own SQL could see past a cutoff, or none. #}
{% macro looks_ahead(study) %}
    {% set rows = '(stg_' ~ study ~ '__(events|subscriptions)|' ~ study ~ '_(events|days|day_values|subscriptions|periods))' %}
    {% set later = '\\blead\\s*\\(|\\bfollowing\\b|\\bover\\s*\\((?![^)]*order by)|\\bover\\s*\\([^)]*\\bdesc\\b' %}
    {% set patterns = {
        study ~ '_events': later,
        study ~ '_days': later,
        study ~ '_features': '\\blead\\s*\\(|\\b(from|join)\\s*\\{\\{\\s*(churnmart.cleaned\\()?ref\\(.' ~ rows ~ '.\\)',
    } %}
    {% set found = [] %}
    {% for node in (graph.nodes.values() if execute else []) if node.name in patterns
        and churnmart.settings(study).kind != 'customers'
        and modules.re.search(patterns[node.name], modules.re.sub('--.*', '', node.raw_code) | lower) %}
        {% do found.append(node.name) %}
    {% endfor %}
    {{ return(found | sort | join(', ') or none) }}
{% endmacro %}
