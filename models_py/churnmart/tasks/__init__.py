"""Training and scoring: what each task predicts, and all that tasks share."""
