"""A run's folder: reading it, writing it, and erasing from it."""
