"""`explain`: reads a student's walk or update count as a teaching assistant would."""
