"""Controls for notebooks, one to a file. All draw on the same small canvas."""
