"""What a fitted model's methods do for a notebook: tables by id, the map, and links in memory."""
