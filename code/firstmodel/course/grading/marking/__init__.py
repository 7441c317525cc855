"""From a student's cells to a mark for each exercise."""
