"""Settings, each declared once with its range and help. Nothing here imports numpy or torch."""
