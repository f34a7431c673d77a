{% macro named_month_formats() -%}
    [
        {%- for time in ['', ' %H:%M', ' %H:%M:%S', ' %I:%M %p', ' %I:%M:%S %p'] %}
        {%- for day in ['%d %b', '%b %d', '%d %B', '%B %d'] %}'{{ day }} %y{{ time }}', '{{ day }} %Y{{ time }}', {% endfor %}
        {%- endfor -%}
    ]
{%- endmacro %}
