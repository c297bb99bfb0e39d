"""Reads Python source for `msdmd mutate`."""
