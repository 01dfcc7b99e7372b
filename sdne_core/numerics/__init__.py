"""Small numerical tools that every layer uses."""
