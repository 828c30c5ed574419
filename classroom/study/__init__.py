"""Lesson 7's lab: from a student's own file to a report."""

from .arguments import read_study

__all__ = ["read_study"]
