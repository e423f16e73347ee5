"""The game itself: codes, hints, rule sets and the match. Pure, and internal to bullring."""
