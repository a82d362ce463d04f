"""Graded assignments: hand them out, run what comes back in a sandbox, and report.

Only `checks`, which the assignments themselves import, works without the `instructor` extra.
"""
