"""The `classroom` command. Its Python is private: use it from a terminal."""
