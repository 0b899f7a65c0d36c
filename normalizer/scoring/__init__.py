"""Alignment, metrics and significance. Knows no files."""
