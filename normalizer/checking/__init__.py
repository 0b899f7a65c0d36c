"""Checks, each with its description and its detection; the linter and the fixer."""
