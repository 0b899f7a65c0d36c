"""Many transcripts of one audio into one."""
