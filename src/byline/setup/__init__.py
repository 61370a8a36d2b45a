"""Makes a new desk: its settings, its site and its workflow."""
