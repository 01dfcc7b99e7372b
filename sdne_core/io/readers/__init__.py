"""What all readers share: bytes and text, limits, names, numbers, links and errors."""
