"""`classroom quiz`: the question bank as a quiz for Canvas, Moodle or paper."""
