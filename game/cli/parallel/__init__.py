"""Running a job for many seeds, on this machine's cores or on a cluster."""
