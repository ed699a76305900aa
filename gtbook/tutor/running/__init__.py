"""Running a reader's function safely, and recording what it does."""
