"""Making media as worse hardware would have recorded and sent them."""
