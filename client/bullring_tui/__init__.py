"""The Textual app. Internal to bullring."""

import os

# The kitty keyboard protocol breaks some input methods, and no key here needs it.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
