"""Where approved text goes: one file each."""
