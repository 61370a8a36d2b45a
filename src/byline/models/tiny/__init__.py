"""The tiny voice: a character-level GPT that writes verse which states nothing."""
