"""Carries a ride into the environments that tox and nox make."""
