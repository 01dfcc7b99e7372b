"""The rules that find the settings of a table from a sample of it."""
