{% macro standard_descriptions(study) %}
    {% set descriptions = {
        'customer_id': 'The customer, as the source spells the id.',
        'as_of': 'The cutoff; null for a plain customer table.',
        'churned': 'Whether the customer churned; null where that is not known yet.',
        'customer_value': "The study's own value for the customer, before margin and value_per.",
        'fold': "The user's own validation fold.",
        'is_test': "Whether the row is in the user's own test set.",
    } %}
    {% for source in churnmart.settings(study).sources.values() if source.is_dated %}
        {% for name, words in churnmart.feature_descriptions(source, churnmart.settings(study).window_days).items() %}
            {% do descriptions.update({name: words, source.feature_prefix ~ name: words}) %}
        {% endfor %}
    {% endfor %}
    {{ return(descriptions) }}
{% endmacro %}
