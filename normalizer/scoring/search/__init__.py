"""The search over readings. Nothing outside this package needs more than these two names."""

from normalizer.scoring.search.closest import ChosenReadings, closest_readings

__all__ = ["ChosenReadings", "closest_readings"]
