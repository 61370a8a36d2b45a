"""Sends approved text exactly once."""
