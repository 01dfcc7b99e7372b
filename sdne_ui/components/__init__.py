"""What the pages are built from: the map, charts, controls and text."""
