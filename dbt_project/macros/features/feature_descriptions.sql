{# What each feature that the package makes for a source means. #}
{% macro feature_descriptions(source, window_days) %}
    {% set words = {
        'mrr': 'The amount paid on the day before the cutoff.',
        'mrr_change_90d': 'That amount, less the one 90 days earlier.',
        'customer_days': 'Days since the first subscription began.',
        'spell_days': 'Days of paying without a break.',
        'days_since_last_start': 'Days since the newest subscription began.',
        'days_since_last_end': 'Days since a subscription last ended.',
        'days_to_anniversary': 'Days until the spell completes a year.',
        'days_to_renewal': 'Days until a subscription is next due to renew.',
        'has_given_notice': 'Whether every running subscription had been cancelled by then.',
        'subscription_count': 'Subscriptions begun so far.',
        'running_count': 'Paid subscriptions still running.',
        'trial_count': 'Free subscriptions begun so far.',
        'upgrade_count': 'Times that the amount went up.',
        'downgrade_count': 'Times that the amount went down.',
        'reactivation_count': 'Times that the customer came back after churning.',
        'recency_days': 'Days since the last event; 1 for the day before the cutoff.',
        'tenure_days': 'Days since the first event.',
        'usual_gap_days': 'Mean days from one active day to the next.',
        'overdue_ratio': 'Days since the last event, over the usual gap.',
        'active_day_rate': 'Active days per day, over tenure plus one horizon so that newcomers do not look keen.',
        'recent_activity': 'Active days, each counting half for every horizon that has passed since.',
        'recent_activity_short': 'Active days, each counting half for every eighth of a horizon that has passed since.',
        'recent_activity_long': 'Active days, each counting half for every eight horizons that have passed since.',
        'recent_rate': 'Active days per day, with the weights of recent_activity.',
        'recent_rate_short': 'Active days per day, with the weights of recent_activity_short.',
        'recent_rate_long': 'Active days per day, with the weights of recent_activity_long.',
        'longest_gap_days': 'Most days from one active day to the next.',
        'last_gap_days': 'Days from the last active day but one to the last.',
        'longest_gap_ratio': 'Days since the last event, over the longest gap.',
        'gap_spread_days': 'Standard deviation of the gaps between active days.',
        'gap_irregularity': 'That spread over the usual gap: 0 for clockwork, and about 1 for visits at random.',
        'lapsed_share': 'Share of the tenure in which the last event was over a horizon ago.',
        'active_days_year_ago': 'Active days in the horizon that began a year before the cutoff; null for a newer customer.',
        'net_amount_last': 'Net money on the last active day.',
        'net_amount_rate': 'Net money per day, with the weights of recent_activity.',
        'mean_session_minutes': 'Mean length of a session.',
        'mean_session_gap_hours': 'Mean time from the end of a session to the next.',
        'night_share': 'Share of events before 06:00.',
        'morning_share': 'Share of events from 06:00 to noon.',
        'evening_share': 'Share of events from 18:00 on.',
        'weekend_share': 'Share of events on Saturday or Sunday.',
    } %}
    {% for days in [none] + window_days %}
        {% set suffix, when = ('_%dd' % days, 'the last %d days.' % days) if days else ('', 'the whole history.') %}
        {% for name, what in [('event_count', 'Events'), ('active_days', 'Days with an event'), ('session_count', 'Sessions begun')] %}
            {% do words.update({name ~ suffix: '%s in %s' % (what, when)}) %}
        {% endfor %}
    {% endfor %}
    {% for pair in zip(window_days, window_days[1:]) %}
        {% do words.update({'event_trend_%dd_%dd' % pair: 'Events a day in the last %d days, over those in the last %d.' % pair}) %}
    {% endfor %}
    {% for name, measure in source.measures.items() %}
        {% set subject = '{column} is {value}'.format(**measure) if measure is mapping else name %}
        {% for suffix, text in {
            'number': [('_sum', 'Sum of %s in the whole history.'), ('_sum_recent', 'Sum of %s in the active window.'),
                ('_mean', 'Mean of %s over all events.'), ('_max', 'Largest value of %s.')],
            'count': [('_count', 'Events whose %s.'), ('_count_recent', 'Events whose %s, in the active window.')],
            'follow_up': [('_count', 'Rows that had been %s by then.'), ('_count_recent', 'Rows %s in the active window.'),
                ('_days_mean', 'Mean days until a row was %s.'), ('_days_max', 'Most days until a row was %s.'),
                ('_pending', 'Rows that had not been %s by then.')],
            'category': [('_variety', 'Different values of %s so far.')],
            'term': [('', 'The %s of the newest running subscription.')],
        }['count' if measure is mapping else measure] %}
            {% do words.update({name ~ suffix: text % subject}) %}
        {% endfor %}
    {% endfor %}
    {{ return(words) }}
{% endmacro %}
