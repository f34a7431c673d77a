{# Why a study would have only churners, none, or nobody seen twice; and what to pass instead. `init` says it too. #}
{% macro likely_cause(kind, finding) %}
    {{ return({
        'customers': {
            'all': 'The label is likely read the wrong way: see --label and --churned-value.',
            'none': 'The value that means churn is likely another: see --label and --churned-value.',
        },
        'events': {
            'all': "The id is likely new with each order or visit: pass the customer's, or an e-mail address, as --id. "
                ~ 'Or the horizon is shorter than the usual wait: raise --horizon-days.',
            'none': 'The log likely has rows for idle customers too, or the horizon is too long: lower --horizon-days. '
                ~ 'A monthly list of subscribers goes to --subscriptions.',
        },
        'subscriptions': {
            'all': "The end is likely that of a billing period, and the id likely the row's own: pass the day on which the "
                ~ "subscription ended as --end, and the customer as --id. If renewals come late, raise --grace-days.",
            'none': 'The export likely holds only running subscriptions: export the cancelled ones too. Or the end is in '
                ~ 'another column (--end), or the amount is zero once they have ended (--amount).',
        },
    }[kind][finding]) }}
{% endmacro %}
