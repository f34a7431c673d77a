"""What dbt runs: the Python models, and the project's copy of the dbt package."""
