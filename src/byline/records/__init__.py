"""Plain values: what the journal holds, one file for each part of the pipeline."""
