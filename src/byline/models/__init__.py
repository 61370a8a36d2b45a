"""Chat engines, the embedder and the entailment checker."""
