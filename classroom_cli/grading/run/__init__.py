"""The processes that run a student's code and a master's tests, and what passes between them."""
