"""The stepper for a reader's own function."""
