"""Finding the mistakes in a game that a reader has written."""
