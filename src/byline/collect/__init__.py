"""The only reader: from sources to chosen stories with verified facts."""
