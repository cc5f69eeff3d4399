"""Running a lesson: questions, worksheets, lesson files, and a class that joins and follows."""
