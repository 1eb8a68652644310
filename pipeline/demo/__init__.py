"""The demo: a small prototype, and two builds of it on one simulated conversation."""
