"""The `sdne` command: its options in `main`, and one module for each command."""
