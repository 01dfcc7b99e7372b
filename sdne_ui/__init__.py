"""What the dashboard's pages share. It only draws: all calculation runs in workers."""
