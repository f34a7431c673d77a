{# A log's features: the aggregates of its step in <study>_features, the ratios of those, and for each
   category how many of its values the customer had met. Distinct counts do not add up across days. #}
{% macro events_features(study, source) %}
    {%- set s = churnmart.settings(study) %}
    {%- set has_money = source.measures.get('net_amount') == 'number' %}
    select
        {{ churnmart.all_but(['_weekend_count', '_squared_gaps', '_lapsed_days'] + (['_net_amount_decayed'] if has_money else [])
            + (['_night_count', '_morning_count', '_evening_count', '_session_microseconds', '_span_microseconds'] if source.has_times else [])) }},
        (tenure_days - recency_days) / nullif(active_days - 1, 0) as usual_gap_days,
        recency_days / nullif(usual_gap_days, 0) as overdue_ratio,
        recency_days / nullif(longest_gap_days, 0) as longest_gap_ratio,
        case when active_days > 2
            then sqrt(greatest(0, (_squared_gaps - pow(tenure_days - recency_days, 2) / (active_days - 1)) / (active_days - 2)))
        end as gap_spread_days,
        gap_spread_days / nullif(usual_gap_days, 0) as gap_irregularity,
        (_lapsed_days + greatest(0, recency_days - {{ s.horizon_days }})) / nullif(tenure_days, 0) as lapsed_share,
        active_days / (tenure_days + {{ s.horizon_days }}) as active_day_rate,
        {%- for suffix, half_life_days in churnmart.half_lives(s.horizon_days).items() %}
        {{ churnmart.per_decayed_day('recent_activity' ~ suffix, half_life_days, s.horizon_days) }} as recent_rate{{ suffix }},
        {%- endfor %}
        {%- if has_money %}
        {{ churnmart.per_decayed_day('_net_amount_decayed', s.horizon_days, s.horizon_days) }} as net_amount_rate,
        {%- endif %}
        {%- for short, long in zip(s.window_days, s.window_days[1:]) %}
        event_count_{{ short }}d * {{ long }} / nullif(event_count_{{ long }}d * {{ short }}, 0) as event_trend_{{ short }}d_{{ long }}d,
        {%- endfor %}
        {%- if source.has_times %}
        _session_microseconds / 6e7 / nullif(session_count, 0) as mean_session_minutes,
        (_span_microseconds - _session_microseconds) / 3.6e9 / nullif(greatest(session_count - 1, 0), 0) as mean_session_gap_hours,
        _night_count / nullif(event_count, 0) as night_share,
        _morning_count / nullif(event_count, 0) as morning_share,
        _evening_count / nullif(event_count, 0) as evening_share,
        {%- endif %}
        _weekend_count / nullif(event_count, 0) as weekend_share
    from {{ ref(source.step_model) if source.step_model else source.step }} as aggregates
    {%- for name, measure in source.measures.items() if measure == 'category' %}
    left join (
        select labels.customer_id, labels.as_of, cast(count(firsts.met_on) as double) as {{ name }}_variety
        from {{ churnmart.logged_labels(study, source) }} as labels
        left join (
            select customer_id, min(activity_date) as met_on
            from {{ ref(source.prefix ~ '_day_values') }}
            where {{ name }} is not null and activity_date >= (select min(data_start) from {{ ref(source.calendar) }})
                and customer_id in (select customer_id from {{ ref(study ~ '_labels') }})
            group by customer_id, {{ name }}
        ) as firsts on labels.customer_id = firsts.customer_id and firsts.met_on < labels.as_of
        group by labels.customer_id, labels.as_of
    ) as {{ name }}_counts using (customer_id, as_of)
    {%- endfor %}
{% endmacro %}
