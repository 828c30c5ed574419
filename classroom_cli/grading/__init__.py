"""`classroom assign` and `classroom grade`."""
