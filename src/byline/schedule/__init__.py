"""Running unattended: what is due at a wake, and the files that make a computer wake Byline."""
