{% macro features_ref(study) %}
    {{ return(churnmart.study_ref(study, churnmart.settings(study).model or study ~ '_features')) }}
{% endmacro %}
