"""The client library and what plays through it without a screen. Internal to bullring."""
