"""Churn analytics on dbt and DuckDB."""
