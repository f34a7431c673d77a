"""Features, segments and reasons in plain words, for the tables, live scoring and the report alike."""
