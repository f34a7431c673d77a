{% macro payment_words() %}
    {{ return({
        'failed': 'failed failure payment_failed declined denied rejected blocked error fraud void voided canceled cancelled '
            ~ 'expired abandoned draft checkout_draft auto_draft trash deleted unpaid not_paid uncollectible incomplete uncaptured '
            ~ 'pending_payment payment_pending awaiting_payment requires_payment_method requires_action requires_confirmation '
            ~ 'test payout transfer storniert fehlgeschlagen cancelado cancelada fallido annulé annulée échoué',
        'pending': 'pending',
        'refunded': 'refunded fully_refunded refund returned return chargeback charged_back reversed erstattet reembolsado remboursé',
        'sale': '',
    }) }}
{% endmacro %}
