"""Running a course: assignments and exams, submissions, marks, and a class tournament."""
