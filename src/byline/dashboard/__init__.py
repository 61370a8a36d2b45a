"""The desk as web pages. Nothing here writes to it."""
