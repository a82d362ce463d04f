"""Clustering by equivalence, c-means and subtraction, and the validity indices."""
