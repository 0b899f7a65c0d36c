"""The rule engine. Knows no user files."""
