"""What grading writes for people and for course platforms."""
