"""Lenient mode: what it forgives becomes silent words, shared spellings, and further readings for the search."""
