"""What each `sdne` command does."""
