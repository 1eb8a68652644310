"""Playing a conversation to a model, which gives a transcript."""
