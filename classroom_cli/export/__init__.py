"""`classroom export`: each lesson as a page and a deck that work offline."""
