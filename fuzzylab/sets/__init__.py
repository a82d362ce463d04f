"""Fuzzy sets: membership functions, t-norms, closeness and recognition."""
