"""Playing one trial of any task."""
