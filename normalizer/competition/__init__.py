"""Running a task as a competition: its bundle for a platform, and its standings."""
