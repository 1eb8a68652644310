"""The rules by which the `local` judge decides what a reply says."""
