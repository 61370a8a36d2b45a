"""The audit: rules in code, one file a check, and an entailment model behind them."""
