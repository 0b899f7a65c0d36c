"""What went wrong: the figures that need every utterance's words."""
