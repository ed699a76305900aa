"""Homework for nbgrader, and exam sheets."""
