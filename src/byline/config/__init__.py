"""The settings in byline.toml, one file for each part of the pipeline."""
