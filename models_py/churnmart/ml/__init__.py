"""Training, evaluation and scoring, over frames. Nothing here imports dbt."""
