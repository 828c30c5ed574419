"""Read a download and a roster, and decide whose each file is."""
