"""The methods that the SDNE paper compares itself with, behind the same interface."""
