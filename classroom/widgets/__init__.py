"""The explorers. Each is a .py that computes and a .js that draws."""
