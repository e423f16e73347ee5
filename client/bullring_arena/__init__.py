"""Tournaments between bots. Internal to bullring."""
