"""Fuzzy matrices: algebra, cuts, closure, scaling, similarity and evaluation."""
