"""Systems that learn: partitions, the two fuzzy neural networks and ANFIS."""
