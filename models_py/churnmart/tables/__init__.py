"""The tables that the dbt Python models return. DuckDB on one side, frames on the other."""
