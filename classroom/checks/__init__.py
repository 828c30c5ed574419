"""Judge a student's answer, and name the mistake."""
