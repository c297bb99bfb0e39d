"""What runs inside a Python child. It shares only the protocol with the rest of msdmd."""
