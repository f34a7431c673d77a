-- One row per row of the file, and one line per column.
{{ churnmart.as_view() }}

select
    {{ churnmart.id('Phone') }} as customer_id,
    {{ churnmart.label('Churn?', churned=['true'], stayed=['false']) }} as churned,
    {{ churnmart.category('State') }} as state,
    {{ churnmart.number('Account Length') }} as account_length,
    {{ churnmart.category('Area Code') }} as area_code,
    {{ churnmart.category("Int'l Plan") }} as intl_plan,
    {{ churnmart.category('VMail Plan') }} as vmail_plan,
    {{ churnmart.number('VMail Message') }} as vmail_message,
    {{ churnmart.number('Day Mins') }} as day_mins,
    {{ churnmart.number('Day Calls') }} as day_calls,
    {{ churnmart.number('Day Charge') }} as day_charge,
    {{ churnmart.number('Eve Mins') }} as eve_mins,
    {{ churnmart.number('Eve Calls') }} as eve_calls,
    {{ churnmart.number('Eve Charge') }} as eve_charge,
    {{ churnmart.number('Night Mins') }} as night_mins,
    {{ churnmart.number('Night Calls') }} as night_calls,
    {{ churnmart.number('Night Charge') }} as night_charge,
    {{ churnmart.number('Intl Mins') }} as intl_mins,
    {{ churnmart.number('Intl Calls') }} as intl_calls,
    {{ churnmart.number('Intl Charge') }} as intl_charge,
    {{ churnmart.number('CustServ Calls') }} as cust_serv_calls
from {{ churnmart.readable(ref('stg_telecom__raw_customers')) }} as raw
