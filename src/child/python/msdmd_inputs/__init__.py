"""Finds out which files and variables a test depends on."""
