"""Bytes to rows and back. Knows no conventions."""
