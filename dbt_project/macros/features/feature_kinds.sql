{# {name: number, date or text} for every other column of a study's features. #}
{% macro feature_kinds(study) %}
    {% set kinds = {} %}
    {% for name, type in churnmart.column_types(churnmart.features_ref(study)).items()
        if name | lower not in churnmart.key_columns() %}
        {% set is_number = modules.re.fullmatch('U?\\w*INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*\\)', type) %}
        {% set is_date = modules.re.fullmatch('DATE|TIMESTAMP[\\w ]*', type) %}
        {% do kinds.update({name: 'number' if is_number else 'date' if is_date else 'text'}) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}
