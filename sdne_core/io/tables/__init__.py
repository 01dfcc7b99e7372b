"""Tables, read as their settings say."""
