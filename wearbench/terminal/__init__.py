"""What the commands, and the Python API when asked, show in a terminal."""
