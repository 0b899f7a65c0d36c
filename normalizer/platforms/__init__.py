"""Bundles for CodaLab and Codabench, and the scoring program that runs there."""
