"""Life on a castle's plan."""
