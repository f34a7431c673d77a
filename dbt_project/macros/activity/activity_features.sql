{# The features that every log gets, as a select list over activity_history. #}
{% macro activity_features(study) -%}
    {%- for name, sql, _ in churnmart.activity_feature_list(study) %}
    {{ sql }} as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# (name, SQL, description) of each. #}
{% macro activity_feature_list(study) %}
    {% set s = churnmart.settings(study) %}
    {% set windows = s.window_days | unique | sort %}
    {% set total, ratio = churnmart.total, churnmart.ratio %}
    {% set active = 'case when event_count > 0 then 1 end' %}
    {% set recency = 'min(case when event_count > 0 then days_ago end)' %}
    {% set tenure = 'max(case when event_count > 0 then days_ago end)' %}
    {% set usual_gap = ratio(tenure ~ ' - ' ~ recency, total(active) ~ ' - 1') %}
    {#- Whole numbers sum exactly. #}
    {% set fading = 'cast(floor(' ~ active ~ ' * 1e9 * exp(ln(0.5) * days_ago / ' ~ s.horizon_days ~ ') + 0.5) as bigint)' %}
    {% set in_sessions = total('session_microseconds') %}
    {% set span = churnmart.microseconds('max(last_event_at)') ~ ' - ' ~ churnmart.microseconds('min(first_event_at)') %}
    {% set features = [
        ('recency_days', recency, 'Days since the last event; 1 for the day before the cutoff.'),
        ('tenure_days', tenure, 'Days since the first event.'),
        ('usual_gap_days', usual_gap, 'Mean days from one active day to the next.'),
        ('overdue_ratio', ratio(recency, usual_gap), 'Days since the last event, over the usual gap.'),
        ('active_day_rate', ratio(total(active), tenure ~ ' + ' ~ s.horizon_days),
            'Active days per day, over tenure plus one horizon so that newcomers do not look keen.'),
        ('recent_activity', total(fading) ~ ' / 1e9',
            'Active days, each counting half for every horizon that has passed since.'),
        ('mean_session_minutes', ratio(in_sessions ~ ' / 6e7', total('session_count')),
            'Mean length of a session.'),
        ('mean_session_gap_hours', ratio('(' ~ span ~ ' - ' ~ in_sessions ~ ') / 3.6e9',
            'greatest(' ~ total('session_count') ~ ' - 1, 0)'),
            'Mean time from the end of a session to the next.'),
    ] %}
    {% for habit, words in [('night', 'before 06:00'), ('morning', 'from 06:00 to noon'),
        ('evening', 'from 18:00 on'), ('weekend', 'on Saturday or Sunday')] %}
        {% do features.append((habit ~ '_share', ratio(total(habit ~ '_count'), total('event_count')),
            'Share of events ' ~ words ~ '.')) %}
    {% endfor %}
    {% for name, column, words in [('event_count', 'event_count', 'Events'),
        ('active_days', active, 'Days with an event'), ('session_count', 'session_count', 'Sessions begun')] %}
        {% do features.append((name, total(column), words ~ ' in the whole history.')) %}
        {% for days in windows %}
            {% do features.append((name ~ '_' ~ days ~ 'd', total(column, days),
                words ~ ' in the last ' ~ days ~ ' days.')) %}
        {% endfor %}
    {% endfor %}
    {% for short, long in zip(windows, windows[1:]) %}
        {% do features.append(('event_trend_' ~ short ~ 'd_' ~ long ~ 'd',
            ratio(total('event_count', short) ~ ' * ' ~ long, total('event_count', long) ~ ' * ' ~ short),
            'Events a day in the last ' ~ short ~ ' days, over those in the last ' ~ long ~ '.')) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}

{# The money at stake: net spend over the active window, scaled to one horizon. Null where no amount is known. #}
{% macro spend_per_horizon(study, amount) -%}
    {%- set s = churnmart.settings(study) -%}
    case when count({{ churnmart.within(amount, s.active_days) }}) > 0
        then greatest(0, {{ churnmart.total(amount, s.active_days) }} * {{ s.horizon_days }} / {{ s.active_days }})
    end
{%- endmacro %}
