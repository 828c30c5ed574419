"""Read a master, and make its handout."""
