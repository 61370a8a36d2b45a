"""A small web of invented news, for trying the real pipeline with no network."""
