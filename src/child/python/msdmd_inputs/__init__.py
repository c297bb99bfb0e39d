"""Finds out which files and packages a test depends on."""
