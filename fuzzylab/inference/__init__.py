"""Mamdani and Sugeno systems: rules, defuzzification and .fis files."""
