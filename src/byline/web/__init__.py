"""The one door to the open web: the fetcher, and readers for what it brings back."""
