"""From scores and markers' sheets to each student's total."""
