"""A draft as each outlet's text: pure functions."""
