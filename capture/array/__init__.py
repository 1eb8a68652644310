"""Several microphones as one: a beam on the wearer's mouth, and whether a sound came from it."""
