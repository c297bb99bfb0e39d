"""What runs inside unittest, or in its place where a project has no runner."""
