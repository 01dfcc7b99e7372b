"""One function for each file that a run can be exported to."""
