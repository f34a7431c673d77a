{# What a cell's word means: {meaning: words} from `vocabulary`, after the line's `own`. #}
{% macro meaning(column, vocabulary, own, otherwise='null') -%}
    case
        {%- for meaning, words in own.items() %}
        {%- if meaning not in vocabulary %}{{ exceptions.raise_compiler_error('%s is not one of %s' % (meaning, vocabulary | list)) }}{% endif %}
        when {{ churnmart.status_word(churnmart.cell_text(column)) }} in (
            {%- for word in words %}{{ churnmart.status_word(churnmart.text_value(word | string)) }}{{ ', ' if not loop.last }}{% endfor -%}
        ) then '{{ meaning }}'
        {%- endfor %}
        {%- for meaning, words in vocabulary.items() if words %}
        when {{ churnmart.status_word(churnmart.cell_text(column)) }} in ('{{ words.split() | join("', '") }}') then '{{ meaning }}'
        {%- endfor %}
        else {{ otherwise }}
    end
{%- endmacro %}
