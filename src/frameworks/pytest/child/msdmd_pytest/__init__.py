"""What runs inside pytest."""
