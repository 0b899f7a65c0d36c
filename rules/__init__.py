"""Data only. This file lets every kind of install find the folder as `normalizer.rules`."""
