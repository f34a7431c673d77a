"""Simulated data in the raw shape of the public files, from known mechanisms, at any size."""
