"""Reading what a model streams back."""
