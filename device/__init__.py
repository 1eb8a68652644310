"""Sources of timestamped audio and frames, and profiles of the devices that make them."""
