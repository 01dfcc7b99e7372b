"""Measurements for docs/benchmarks.md. `python -m benchmarks` makes them all."""
