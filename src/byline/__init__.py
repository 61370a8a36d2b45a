"""Byline reads the news, writes the best of it, proves each sentence and publishes."""

__version__ = "0.2.0"
