"""The run format, and a run's folder."""
