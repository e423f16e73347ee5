"""The wire: messages, framing, limits and error codes. Pure, and internal to bullring."""
