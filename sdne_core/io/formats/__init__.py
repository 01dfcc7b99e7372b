"""Formats with a structure of their own. Each is read as that or refused as that."""
