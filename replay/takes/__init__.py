"""Finding the takes in recordings and in plain media files."""
