"""Scores for new rows, from a published churn.duckdb: in Python, from a file, and over HTTP."""
