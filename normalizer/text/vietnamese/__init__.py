"""The Vietnamese rules: one module for each kind of written form."""
