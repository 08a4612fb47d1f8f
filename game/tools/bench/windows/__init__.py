"""What the benchmarks of the window share: real processes with real windows, driven from outside."""
