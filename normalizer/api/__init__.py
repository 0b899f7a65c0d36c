"""The public functions: they join files, rules and metrics."""
