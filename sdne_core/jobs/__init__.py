"""Work that runs in other processes: requests, the pool that serves them, and sweeps."""
