{# By default, dbt lets a project's model take the place of a package's model of the same name. #}
{% macro check_own_refs() %}
    {% for node in (graph.nodes.values() if execute else []) if node.package_name == 'churnmart' %}
        {% for parent in node.depends_on.nodes if parent.split('.')[1] != 'churnmart'
            and 'model.churnmart.' ~ parent.split('.')[2] in graph.nodes %}
            {{ exceptions.raise_compiler_error(parent ~ " would replace churnmart's model of that name. Set the flag "
                ~ 'require_ref_searches_node_package_before_root: true in dbt_project.yml.') }}
        {% endfor %}
    {% endfor %}
{% endmacro %}
