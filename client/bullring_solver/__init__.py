"""The solver: candidates, strategies, search and review. Internal to bullring."""
