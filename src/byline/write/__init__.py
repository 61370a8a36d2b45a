"""Turns verified facts, and nothing else, into audited drafts."""
