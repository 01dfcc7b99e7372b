"""SDNE, DHNE and the baselines, and the arithmetic that they share."""
