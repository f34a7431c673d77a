-- One row per row of the file, and one line per column.
{{ churnmart.as_view() }}

select
    {{ churnmart.id('customerID') }} as customer_id,
    {{ churnmart.label('Churn', churned=['yes'], stayed=['no']) }} as churned,
    {{ churnmart.category('gender') }} as gender,
    {{ churnmart.number('SeniorCitizen') }} as senior_citizen,
    {{ churnmart.category('Partner') }} as partner,
    {{ churnmart.category('Dependents') }} as dependents,
    {{ churnmart.number('tenure') }} as tenure,
    {{ churnmart.category('PhoneService') }} as phone_service,
    {{ churnmart.category('MultipleLines') }} as multiple_lines,
    {{ churnmart.category('InternetService') }} as internet_service,
    {{ churnmart.category('OnlineSecurity') }} as online_security,
    {{ churnmart.category('OnlineBackup') }} as online_backup,
    {{ churnmart.category('DeviceProtection') }} as device_protection,
    {{ churnmart.category('TechSupport') }} as tech_support,
    {{ churnmart.category('StreamingTV') }} as streaming_tv,
    {{ churnmart.category('StreamingMovies') }} as streaming_movies,
    {{ churnmart.category('Contract') }} as contract,
    {{ churnmart.category('PaperlessBilling') }} as paperless_billing,
    {{ churnmart.category('PaymentMethod') }} as payment_method,
    {{ churnmart.number('MonthlyCharges') }} as monthly_charges,
    -- Blank for customers who have not been billed yet.
    {{ churnmart.number('TotalCharges', blank='zero') }} as total_charges
from {{ churnmart.readable(ref('stg_telco__raw_customers')) }} as raw
