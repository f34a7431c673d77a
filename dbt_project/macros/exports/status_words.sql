{# A subscription whose payment is overdue still runs; one whose retries have run out has `failed`. #}
{% macro status_words() %}
    {{ return({
        'running': 'active live current running ongoing open subscribed paying reactivated past_due pastdue overdue '
            ~ 'dunning in_dunning grace grace_period in_grace_period billing_retry in_billing_retry aktiv activo activa ativo ativa actif',
        'notice': 'non_renewing nonrenewing not_renewing pending_cancel pending_cancellation cancel_pending cancellation_pending '
            ~ 'cancelling canceling will_cancel cancellation_scheduled scheduled_to_cancel cancel_at_period_end notice notice_given',
        'ended': 'canceled cancelled ended expired churn churned terminated inactive deleted closed lapsed lost stopped finished '
            ~ 'unsubscribed deactivated paused suspended on_hold gekündigt beendet cancelado cancelada résilié annulé',
        'failed': 'failed unpaid payment_failed delinquent declined',
        'trial': 'trial trialing trialling in_trial on_trial free_trial',
        'never_paid': 'incomplete incomplete_expired trial_expired trial_ended expired_trial trial_canceled trial_cancelled '
            ~ 'not_converted never_paid never_activated abandoned draft pending pending_payment awaiting_payment void voided refunded test',
        'replaced': 'migrated transferred replaced superseded switched',
        'other': 'paid succeeded renewed completed future scheduled upgraded downgraded',
    }) }}
{% endmacro %}
