"""The folder that holds one owner's settings and whole record."""
