"""Running a student's code in a confined process, for homework, the project and the tournament."""
