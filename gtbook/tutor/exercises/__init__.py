"""Exercises and predictions: defining them, finding them by name, and the reader's side of each."""
