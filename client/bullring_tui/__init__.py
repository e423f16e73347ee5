"""The Textual app. Internal to bullring."""
