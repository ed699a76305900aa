"""Checking a function: its cases, the first wrong call, a repair, and the cause."""
