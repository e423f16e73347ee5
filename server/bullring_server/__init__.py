"""The server: connections, the lobby, rooms and their store. Internal to bullring."""
