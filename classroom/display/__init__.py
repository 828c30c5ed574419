"""Colours and HTML tables. They take plain numbers and labels, and know no result type."""
