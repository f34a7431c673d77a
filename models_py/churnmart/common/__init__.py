"""Small helpers that any part may import."""
